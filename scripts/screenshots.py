"""Takes the pictures in `docs/` from the real client. Needs the DejaVu Sans Mono font."""

import tempfile
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

from scripts.programs import ROOT, Lobby, Window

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


def play_hints(window: Window, until) -> None:
    """Play the bot's advice until `until` holds on the player's turn."""
    while True:
        window.see("! hint", "! conseil", "* claim", "* réclamer")
        if until():
            return
        window.press("!")
        window.see("Hint:", "Conseil :")
        window.press("enter")
        window.wait(lambda: "Hint:" not in window.text and "Conseil :" not in window.text)


def main(folder: Path) -> None:
    images = ROOT / "docs" / "images"
    images.mkdir(parents=True, exist_ok=True)
    with Lobby(folder / "lobby") as lobby:
        common = (lobby.address, "--pace", "instant", "--data")
        with Window(*common, folder / "a", "--name", "Ann", "--lang", "en", "--bots", 1) as window:
            window.see("Fingerprint")
            photograph(window.screen, images / "waiting-room.png")
            window.press("b")
            play_hints(
                window,
                lambda: (
                    "Last trick" in window.text
                    and "Your turn" in window.text
                    and sum("╭─────╮" in line for line in window.lines[:13]) >= 2
                ),
            )
            photograph(window.screen, images / "table.png")
        french = ("--name", "Chloé", "--lang", "fr", "--bots", 3)
        with Window(*common, folder / "c", *french, size=(140, 45)) as window:
            play_hints(window, lambda: "Manche 3" in window.text and "♥ brisés" in window.text)
            photograph(window.screen, images / "table-large-fr.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
