"""Takes the pictures in `docs/` from the real client. Needs the DejaVu Sans Mono font."""

import random
import re
import tempfile
from functools import partial
from pathlib import Path

import pyte
from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageFont

from client.storage import groups, profile
from netcards.groups.keys import GroupKey
from tests.support import seasons
from tests.support.programs import ROOT, Lobby, Script, Window

_CELL = (10, 19)


def photograph(screen: pyte.Screen, path: Path) -> None:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
    width, height = _CELL
    image = Image.new("RGB", (screen.columns * width, screen.lines * height))
    draw = ImageDraw.Draw(image)
    cells = [
        (x, y, screen.buffer[y][x]) for y in range(screen.lines) for x in range(screen.columns)
    ]
    for x, y, cell in cells:
        corners = (x * width, y * height, (x + 1) * width, (y + 1) * height)
        draw.rectangle(corners, _colours(cell)[1])
    for x, y, cell in cells:
        draw.text((x * width, y * height), cell.data, _colours(cell)[0], fonts[cell.bold])
    image.quantize(128).save(path, optimize=True)


def _colours(cell: pyte.screens.Char) -> tuple[str, str]:
    ink = "white" if cell.fg == "default" else f"#{cell.fg}"
    paper = "black" if cell.bg == "default" else f"#{cell.bg}"
    return (paper, ink) if cell.reverse else (ink, paper)


def play_until(window: Window, until) -> None:
    """Play the card under the cursor until `until` holds on a turn, or the game ends."""
    while window.see("▲", "Game over") == "▲" and not until():
        before = window.lines[-8:]
        if "Space" in window.text or "Espace" in window.text:
            window.press("left", " ", "left", " ", "left", " ", "enter")
        else:
            window.press("left", "right", "enter")
        window.wait(lambda before=before: window.lines[-8:] != before)


def is_worth_a_picture(window: Window, cards: int, hand: int = 2) -> bool:
    """From this hand on, with this many cards in the trick, several to choose and points taken."""
    trick = sum(len(re.findall(r"╰─+╯", line)) for line in window.lines[:-9])
    number = int(re.search(r"\d+", window.lines[0])[0])
    is_broken = "♥ broken" in window.text or "♥ brisés" in window.text
    held = "".join(window.lines[-9:]).count("╭")
    return number >= hand and trick >= cards and is_broken and held >= 5 and "♥♥" in window.text


def photograph_season(data: Path, images: Path) -> None:
    """A made-up season, in which some members are better and some come less often."""
    rng = random.Random(3)
    names = seasons.NAMES[:8]
    facts = seasons.memberships(names)
    for number in range(24):
        players = rng.sample(names if number > 21 else names[:6], rng.randint(4, 5))
        hands = [
            rng.choices(players, [8 + names.index(it) for it in players], k=26) for _ in range(4)
        ]
        totals = {name: sum(hand.count(name) for hand in hands) for name in players}
        facts.append(seasons.summary(number, totals))
    key = GroupKey("Friday", bytes(32))
    me = (seasons.member_id("Chloé"),)
    groups.save_entry(data, groups.GroupEntry(key, seasons.FIRST_EVENING, me))
    own = tuple(fact for fact in facts if me[0] in getattr(fact, "members", ()))
    groups.save_season(data, key, groups.SeasonFile(tuple(facts), own))
    with Window("--name", "Chloé", "--lang", "en", "--data", data) as window:
        window.click_on("Friday: the season")
        window.see("Trend")
        photograph(window.screen, images / "season.png")
        window.press("enter")
        window.see("Behind")
        photograph(window.screen, images / "season-member.png")


def main(folder: Path) -> None:
    images = ROOT / "docs" / "images"
    images.mkdir(parents=True, exist_ok=True)
    photograph_season(folder / "season", images)
    with Lobby(folder / "lobby") as lobby:

        def sit(name: str, *flags: object, size=(80, 24)) -> Window:
            data = Path(tempfile.mkdtemp(dir=folder))
            # A card that played itself would race with these keys.
            profile.update(data, lambda saved: replace(saved, finish_quickly=False))
            own = ("--name", name, "--data", data, "--pace", "instant", "--table", data.name)
            return Window(lobby.address, *own, *flags, size=size)

        def friend(name: str) -> Script:
            own = ("--name", name, "--data", folder / name, "--table", "Friday")
            return Script(lobby.address, *own)

        with sit("Ann", "--lang", "en", "--table", "Friday") as window:
            window.see("Friends join")
            with friend("Bob") as bob, friend("Chloé"):
                window.see("Start with 3")
                bob.send({"do": "say", "text": "Dev is on his way"})
                window.see("on his way")
                photograph(window.screen, images / "waiting-room.png")
        # A long game, so that a good moment comes before its end.
        long = ("--target", 300)
        for picture, players in (("table", 4), ("table-six", 6)):
            seats = ("--players", players, "--bots", players - 1)
            with sit("Ann", "--lang", "en", *seats, *long) as window:
                play_until(window, partial(is_worth_a_picture, window, players - 2))
                photograph(window.screen, images / f"{picture}.png")
        with sit("Chloé", "--lang", "fr", "--bots", 3, *long, size=(140, 45)) as window:
            play_until(window, partial(is_worth_a_picture, window, 3, hand=4))
            photograph(window.screen, images / "table-large-fr.png")
        with sit("Ann", "--lang", "en", "--bots", 3) as window:
            play_until(window, lambda: False)
            photograph(window.screen, images / "game-over.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
