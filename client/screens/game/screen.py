"""The game screen: it routes keys, and offers everything that is not playing a card."""

from collections import Counter
from collections.abc import Hashable
from enum import Enum, auto

from client import assist
from client.connect.lobby import LobbyAccess, keep_record
from client.screens import pages, replay, scores
from client.screens.cards import SMALL, draw_card
from client.screens.chat import Chat
from client.screens.game.pacer import Pacer
from client.screens.game.render import Renderer, can_claim
from client.screens.game.turn import Turn
from client.screens.preferences import edit_preferences
from client.text import narration
from client.text.language import N_, _
from client.ui import widgets
from client.ui.canvas import Box, Canvas, fit
from client.ui.display import Display, Quit
from client.ui.menu import Item, Menu
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.protocol.messages import Say
from netcards.protocol.moves import Vote

_STATUS_LAG = 0.1


class Next(Enum):
    REMATCH = auto()
    ELSEWHERE = auto()


class GameScreen:
    def __init__(
        self,
        display: Display,
        lobby: LobbyAccess,
        session: Session,
        chat: Chat,
        tally: Counter[str],
    ) -> None:
        self._display, self._lobby, self._session = display, lobby, session
        self._chat, self._tally = chat, tally
        self._pacer = Pacer(session, display.user)
        self._turn = Turn(display, session, self._pacer)

    async def run(self) -> Next:
        display, pacer = self._display, self._pacer
        renderer = Renderer(self._session, pacer, self._turn.choice, self._tally, self._lobby.solo)
        with display.layer(renderer.draw):
            async with background() as nursery:
                nursery.start_soon(pacer.run)
                nursery.start_soon(self._turn.watch)
                nursery.start_soon(self._count_result)
                nursery.start_soon(display.follow, pacer.changed)
                nursery.start_soon(display.follow, self._session.changed, _STATUS_LAG)
                outcome = None
                while outcome is None:
                    try:
                        outcome = await self._press(await display.input())
                    except Quit:
                        outcome = await self._leave()
        return outcome

    async def _count_result(self) -> None:
        await self._pacer.changed.until(lambda: self._pacer.table.result)
        keep_record(self._display.user, self._session)
        table = self._pacer.table
        assert table.result is not None
        self._tally.update(table.charter.players[seat].name for seat in table.result.winners)
        self._display.refresh()

    async def _press(self, key: Hashable) -> Next | None:
        display, table, choice = self._display, self._pacer.table, self._turn.choice
        if key == "escape" and choice.typed:
            choice.typed = ""
            return None
        if key == "escape":
            key = await Menu(N_("Menu"), self._menu, width=44).pick(display)
        if table.result and isinstance(key, str):
            key = {"r": "rematch", "v": "replay", "q": "leave"}.get(key.lower(), key)
        elif table.verdict and key == "enter":
            key = "vote"
        match key:
            case "?":
                await pages.show_help(display, table.rules)
            case "/":
                await self._chat.write()
            case "<":
                await widgets.show(display, self._draw_last_trick)
            case "=":
                await widgets.show(display, self._draw_scores)
            case "fairness":
                await pages.show_fairness(display, table.charter, table.sheets)
            case "preferences":
                await edit_preferences(display)
            case "replay":
                await replay.show(display, table.charter, table.sheets, table.seat)
            case "vote":
                await self._vote()
            case "rematch":
                if table.seat is not None:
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
        table, question = self._pacer.table, self._pacer.question()
        can_vote, is_away = assist.possible_votes(self._session), self._session.away()
        elsewhere = _("Main menu") if self._lobby.solo else _("Other tables")
        offers = [
            (can_vote and is_away, _("Vote on a missing player"), "vote"),
            (question, _("Hint"), "!"),
            (can_claim(question), _("Claim the rest"), "*"),
            (table.result, _("Rematch"), "rematch"),
            (not table.result, _("Last trick"), "<"),
            (True, _("Scores"), "="),
            (table.sheets, _("Replay the finished hands"), "replay"),
            (True, _("Chat"), "/"),
            (True, _("Help"), "?"),
            (True, _("Fairness"), "fairness"),
            (True, _("Preferences"), "preferences"),
            (can_vote and not is_away, _("Vote a player out"), "vote"),
            (table.result or not table.in_control or self._lobby.solo, elsewhere, "elsewhere"),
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
            holders = self._pacer.table.holders
            votes = assist.possible_votes(session)
            return [
                Item(narration.capitalised(narration.motion(vote, holders)), vote) for vote in votes
            ]

        if motions():
            intro = _("All the remaining players must agree. The scores so far are kept.")
            vote = await Menu(N_("Vote"), motions, intro).pick(self._display)
            if vote and session.is_settled and vote in assist.possible_votes(session):
                session.submit(vote)

    async def _leave(self) -> Next | None:
        """Asks first, if anyone else would be affected. A second Ctrl-C quits at once."""
        table, lobby = self._pacer.table, self._lobby
        is_playing = table.in_control and not table.result
        if not is_playing and not lobby.hosting:
            raise Quit
        keep = _("The table waits for you. The same command brings you back.")
        if lobby.hosting:
            keep = _("Your lobby stops for everyone. Host again to resume its games.")
        elif lobby.solo:
            keep = _("You can resume this game from the main menu.")
        items = [Item(_("Stay"), "stay")]
        if is_playing and self._session.online and not lobby.solo:
            hint = _("It plays on with your cards, which the host can then see. You can come back.")
            items.append(Item(_("Leave, and give my seat to a bot"), "bot", hint))
        items.append(Item(_("Quit, and keep my seat") if is_playing else _("Quit"), "quit", keep))
        answer = await Menu(N_("Leave the game?"), lambda: items).pick(self._display)
        if answer == "bot":
            async with widgets.busy(self._display, _("Handing over your seat…")):
                await self._session.leave()
            if lobby.hosting:
                return Next.ELSEWHERE
        if answer in ("bot", "quit"):
            raise Quit
        return None

    def _draw_scores(self, canvas: Canvas) -> None:
        table = self._pacer.table
        notes = scores.notes_on(table.sheets[-1], table.charter.players) if table.sheets else []
        scores.draw_sheet(canvas, _("Scores"), table, table.sheets, notes)

    def _draw_last_trick(self, canvas: Canvas) -> None:
        table = self._pacer.table
        box = widgets.panel(canvas, _("Last trick"), 56, SMALL.height + 3)
        if table.board is None or not table.board.tricks:
            canvas.centre(box.middle, box.y + 3, _("No trick has been taken yet."), "panel")
            return
        trick = table.board.tricks[-1]
        for place, (seat, card) in enumerate(trick.plays()):
            at = Box(box.x + 3 + 14 * place, box.y + 1, *SMALL)
            canvas.centre(at.middle, box.y, fit(table.holders[seat].name, 13), "panel")
            draw_card(canvas, at, card, "chosen" if seat == trick.winner else "face")
        taken = narration.trick_taken(trick, table.holders, table.rules)
        canvas.centre(box.middle, box.bottom - 1, taken, "panel.strong")
