"""`--plain`: a whole game line by line, for screen readers and simple terminals."""

import sys
from collections.abc import Awaitable, Callable

import trio

from client import assist
from client.modes.keyboard import read_line
from client.modes.narrator import Narrator, say
from client.storage.profile import Profile
from client.text import card_parser, narration, rules
from client.text.cards import spoken, spoken_list
from client.text.language import _, pgettext
from netcards import text
from netcards.cards import DECK, Card
from netcards.engine.seat import Seat
from netcards.engine.table_view import TableView
from netcards.hearts import IllegalMove, Reason, View
from netcards.io import unattended
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.protocol import messages


async def run(session: Session, narrator: Narrator, profile: Profile) -> None:
    await session.changed.until(lambda: session.online or session.retries)
    say(_("Type help for the commands."))
    async with background() as nursery:
        player = _Player(session, profile, nursery.cancel_scope.cancel)
        nursery.start_soon(player.prompt, narrator)
        nursery.start_soon(player.listen)
        await narrator.run()


class _Player:
    def __init__(self, session: Session, profile: Profile, stop: Callable[[], None]) -> None:
        self._session, self._profile, self._stop = session, profile, stop

    async def prompt(self, narrator: Narrator) -> None:
        session = self._session
        while True:
            await narrator.told.until(lambda: narrator.is_up_to_date and session.question())
            view = session.question()
            assert view is not None
            if not (cards := assist.plays_itself(view, self._profile)):
                if self._profile.bell and sys.stdout.isatty():
                    print("\a", end="")
                self._ask(view)
                with trio.move_on_after(self._profile.turn_timer or float("inf")):
                    while session.question() == view:
                        await session.changed.wait()
                    continue
                cards = await assist.hint(view)
            await unattended.answer(session, view, cards)

    async def listen(self) -> None:
        while (line := await read_line()) is not None:
            word, _space, rest = text.clean(line).partition(" ")
            command = self._commands().get(text.fold(word))
            try:
                await (command(rest) if command else self._play(line))
            except IllegalMove as illegal:
                say(rules.objection(illegal, spoken))
            except card_parser.NotUnderstood as error:
                say(str(error))
        await self._quit("")

    def _commands(self) -> dict[str, Callable[[str], Awaitable[None]]]:
        commands = [
            ("help", pgettext("command", "help"), self._help),
            ("hand", pgettext("command", "hand"), self._hand),
            ("score", pgettext("command", "score"), self._score),
            ("last", pgettext("command", "last"), self._last),
            ("hint", pgettext("command", "hint"), self._hint),
            ("claim", pgettext("command", "claim"), self._claim),
            ("say", pgettext("command", "say"), self._say),
            ("bots", pgettext("command", "bots"), self._bots),
            ("vote", pgettext("command", "vote"), self._vote),
            ("leave", pgettext("command", "leave"), self._leave),
            ("quit", pgettext("command", "quit"), self._quit),
        ]
        named = {text.fold(word): action for *words, action in commands for word in words}
        return named | {"?": self._help}

    @property
    def _seat(self) -> Seat:
        if self._session.seat is None:
            raise IllegalMove(Reason.NOT_NOW)
        return self._session.seat

    @property
    def _table(self) -> TableView:
        return self._seat.table_view()

    def _ask(self, view: View) -> None:
        if view.board is None:
            name = self._table.holders[view.direction.receiver(view.seat)].name
            say(_("Type three cards to pass to {name}.").format(name=name))
            return
        say(_("Your turn. You can play: {cards}.").format(cards=spoken_list(view.legal_moves())))
        if len(view.cards) > 1 and view.board.can_claim(view.cards):
            say(_("Every card you hold is a winner: you may type claim."))

    async def _play(self, line: str) -> None:
        view = self._session.question()
        meanings = card_parser.read(line, view.cards if view else DECK)
        if view is None:
            if meanings:
                raise IllegalMove(Reason.NOT_NOW)
        elif doubt := next((cards for cards in meanings if len(cards) > 1), None):
            say(_("Which one? Type it in full: {cards}.").format(cards=spoken_list(doubt)))
        elif not meanings:
            self._ask(view)
        else:
            self._submit(view, [cards[0] for cards in meanings])

    def _submit(self, view: View, cards: list[Card]) -> None:
        if view.board is None:
            self._session.submit(self._seat.pass_cards(cards))
            say(_("You pass: {cards}.").format(cards=spoken_list(cards)))
        elif len(cards) == 1:
            self._session.submit(self._seat.play(cards[0]))
        else:
            say(_("Play one card at a time."))

    async def _help(self, _rest: str) -> None:
        say(
            _("Type a card to play it, or three to pass them: qs, 10c, queen of spades."),
            _("Commands: hand, score, last, hint, claim, say TEXT, vote, leave, quit."),
            _("In the waiting room, bots fills the empty seats."),
            *(rules.explain(self._session.room.rules) if self._session.room else ()),
        )

    async def _hand(self, _rest: str) -> None:
        view = self._table.view
        say(_("Your cards: {cards}.").format(cards=spoken_list(view.cards if view else ())))

    async def _score(self, _rest: str) -> None:
        table = self._table
        if table.board:
            points = [table.rules.points(cards) for cards in table.board.taken()]
            say(_("Points: {scores}.").format(scores=narration.by_player(table.holders, points)))
        say(_("Totals: {scores}.").format(scores=narration.by_player(table.holders, table.totals)))

    async def _last(self, _rest: str) -> None:
        table = self._table
        if table.board is None or not table.board.tricks:
            say(_("No trick has been taken yet."))
            return
        for seat, card in table.board.tricks[-1].plays():
            say(_("{name}: {text}").format(name=table.holders[seat].name, text=spoken(card)))

    async def _hint(self, _rest: str) -> None:
        if (view := self._session.question()) is None:
            raise IllegalMove(Reason.NOT_NOW)
        say(_("Hint: {cards}.").format(cards=spoken_list(await assist.hint(view))))

    async def _claim(self, _rest: str) -> None:
        self._session.submit(self._seat.claim())

    async def _say(self, rest: str) -> None:
        if len(rest) > text.CHAT_LENGTH:
            say(_("A message can have {limit} characters.").format(limit=text.CHAT_LENGTH))
        elif rest:
            self._session.tell(messages.Say(rest))

    async def _bots(self, _rest: str) -> None:
        room = self._session.room
        if room is None or self._session.seat or room.opener != self._session.seat_number:
            say(_("Only whoever opened the table can add bots, before the game begins."))
            return
        assist.fill_with_bots(self._session, self._profile.bot_level)

    async def _vote(self, rest: str) -> None:
        votes = {str(n): vote for n, vote in enumerate(assist.possible_votes(self._session), 1)}
        if rest in votes:
            self._session.submit(votes[rest])
            return
        for number, vote in votes.items():
            motion = narration.motion(vote, self._table.holders)
            say(_("Type vote {number} to {motion}.").format(number=number, motion=motion))
        if not votes:
            say(_("There is nothing to vote on."))

    async def _leave(self, _rest: str) -> None:
        if self._session.seat and self._session.seat.in_control:
            say(_("Give your seat to a bot and leave? Type yes or no."))
            answer = text.fold(await read_line() or "")
            if not answer or not any(yes.startswith(answer) for yes in ("yes", _("yes"))):
                return
        await self._session.leave()
        await self._quit("")

    async def _quit(self, _rest: str) -> None:
        session = self._session
        if session.seat and session.seat_number is not None and not session.is_done:
            say(_("Your seat is kept: run the same command to take it back."))
        self._stop()
