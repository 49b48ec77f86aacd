"""The game screen: it routes keys, and offers everything that is not playing a card."""

from collections import Counter
from collections.abc import Hashable
from enum import Enum, auto

from client import assist
from client.screens import pages, replay, scores, widgets
from client.screens.canvas import Box, Canvas, fit
from client.screens.cards import SMALL, draw_card
from client.screens.chat import Chat
from client.screens.display import Display, Quit
from client.screens.menu import Item, Menu
from client.screens.picture import Picture, can_claim
from client.screens.preferences import edit_preferences
from client.screens.stage import Stage
from client.screens.turn import Turn
from client.venue import Venue, keep_record
from client.words import story
from client.words.language import N_, _
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.messages import Say
from netcards.table.moves import Vote

_STATUS_LAG = 0.1


class Next(Enum):
    REMATCH = auto()
    ELSEWHERE = auto()


class GameScreen:
    def __init__(
        self, display: Display, venue: Venue, session: Session, chat: Chat, tally: Counter[str]
    ) -> None:
        self._display, self._venue, self._session = display, venue, session
        self._chat, self._tally = chat, tally
        self._stage = Stage(session, display.user)
        self._turn = Turn(display, session, self._stage)

    async def run(self) -> Next:
        display, stage = self._display, self._stage
        picture = Picture(self._session, stage, self._turn.choice, self._tally, self._venue.solo)
        with display.layer(picture.draw):
            async with background() as nursery:
                nursery.start_soon(stage.run)
                nursery.start_soon(self._turn.watch)
                nursery.start_soon(self._count_result)
                nursery.start_soon(display.follow, stage.changed)
                nursery.start_soon(display.follow, self._session.changed, _STATUS_LAG)
                outcome = None
                while outcome is None:
                    try:
                        outcome = await self._press(await display.input())
                    except Quit:
                        outcome = await self._leave()
        return outcome

    async def _count_result(self) -> None:
        await self._stage.changed.until(lambda: self._stage.scene.result)
        keep_record(self._display.user, self._session)
        scene = self._stage.scene
        assert scene.result is not None
        self._tally.update(scene.charter.players[seat].name for seat in scene.result.winners)
        self._display.refresh()

    async def _press(self, key: Hashable) -> Next | None:
        display, scene, choice = self._display, self._stage.scene, self._turn.choice
        if key == "escape" and choice.typed:
            choice.typed = ""
            return None
        if key == "escape":
            key = await Menu(N_("Menu"), self._menu, width=44).pick(display)
        if scene.result and isinstance(key, str):
            key = {"r": "rematch", "v": "replay", "q": "leave"}.get(key.lower(), key)
        elif scene.verdict and key == "enter":
            key = "vote"
        match key:
            case "?":
                await pages.show_help(display, scene.rules)
            case "/":
                await self._chat.write()
            case "<":
                await widgets.show(display, self._draw_last_trick)
            case "=":
                await widgets.show(display, self._draw_scores)
            case "fairness":
                await pages.show_fairness(display, scene.charter, scene.sheets)
            case "preferences":
                await edit_preferences(display)
            case "replay":
                await replay.show(display, scene.charter, scene.sheets, scene.seat)
            case "vote":
                await self._vote()
            case "rematch":
                if scene.seat is not None:
                    self._session.tell(Say(_("Rematch! Press r to join me.")))
                return Next.REMATCH
            case "elsewhere":
                return Next.ELSEWHERE
            case "leave":
                raise Quit
            case _:
                await self._turn.press(key)
        return None

    def _menu(self) -> list[Item[str]]:
        scene, question = self._stage.scene, self._stage.question()
        can_vote, is_away = assist.possible_votes(self._session), self._session.away()
        elsewhere = _("Main menu") if self._venue.solo else _("Other tables")
        offers = [
            (can_vote and is_away, _("Vote on a missing player"), "vote"),
            (question, _("Hint"), "!"),
            (can_claim(question), _("Claim the rest"), "*"),
            (scene.result, _("Rematch"), "rematch"),
            (not scene.result, _("Last trick"), "<"),
            (True, _("Scores"), "="),
            (scene.sheets, _("Replay the finished hands"), "replay"),
            (True, _("Chat"), "/"),
            (True, _("Help"), "?"),
            (True, _("Fairness"), "fairness"),
            (True, _("Preferences"), "preferences"),
            (can_vote and not is_away, _("Vote a player out"), "vote"),
            (scene.result or not scene.in_control or self._venue.solo, elsewhere, "elsewhere"),
            (True, _("Leave"), "leave"),
        ]
        return [
            Item(label, key, detail=key if len(key) == 1 else "")
            for is_offered, label, key in offers
            if is_offered
        ]

    async def _vote(self) -> None:
        session = self._session

        def motions() -> list[Item[Vote]]:
            holders = self._stage.scene.holders
            votes = assist.possible_votes(session)
            return [Item(story.capitalised(story.motion(vote, holders)), vote) for vote in votes]

        if motions():
            intro = _("All the remaining players must agree. The scores so far are kept.")
            vote = await Menu(N_("Vote"), motions, intro).pick(self._display)
            if vote and session.is_settled and vote in assist.possible_votes(session):
                session.submit(vote)

    async def _leave(self) -> Next | None:
        """Asks first, if anyone else would be affected. A second Ctrl-C quits at once."""
        scene, venue = self._stage.scene, self._venue
        is_playing = scene.in_control and not scene.result
        if not is_playing and not venue.hosting:
            raise Quit
        keep = _("The table waits for you. The same command brings you back.")
        if venue.hosting:
            keep = _("Your lobby stops for everyone. Host again to resume its games.")
        elif venue.solo:
            keep = _("You can resume this game from the main menu.")
        items = [Item(_("Stay"), "stay")]
        if is_playing and self._session.online and not venue.solo:
            hint = _("It plays on with your cards, which the host can then see. You can come back.")
            items.append(Item(_("Leave, and give my seat to a bot"), "bot", hint))
        items.append(Item(_("Quit, and keep my seat") if is_playing else _("Quit"), "quit", keep))
        answer = await Menu(N_("Leave the game?"), lambda: items).pick(self._display)
        if answer == "bot":
            async with widgets.busy(self._display, _("Handing over your seat…")):
                await self._session.leave()
            if venue.hosting:
                return Next.ELSEWHERE
        if answer in ("bot", "quit"):
            raise Quit
        return None

    def _draw_scores(self, canvas: Canvas) -> None:
        scene = self._stage.scene
        notes = scores.notes_on(scene.sheets[-1], scene.charter.players) if scene.sheets else []
        scores.draw_sheet(canvas, _("Scores"), scene, scene.sheets, notes)

    def _draw_last_trick(self, canvas: Canvas) -> None:
        scene = self._stage.scene
        box = widgets.panel(canvas, _("Last trick"), 56, SMALL.height + 3)
        if scene.board is None or not scene.board.tricks:
            canvas.centre(box.middle, box.y + 3, _("No trick has been taken yet."), "panel")
            return
        trick = scene.board.tricks[-1]
        for place, (seat, card) in enumerate(trick.plays()):
            at = Box(box.x + 3 + 14 * place, box.y + 1, *SMALL)
            canvas.centre(at.middle, box.y, fit(scene.holders[seat].name, 13), "panel")
            draw_card(canvas, at, card, "chosen" if seat == trick.winner else "face")
        taken = story.trick_taken(trick, scene.holders, scene.rules)
        canvas.centre(box.middle, box.bottom - 1, taken, "panel.strong")
