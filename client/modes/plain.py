"""`--plain`: a whole game line by line, for screen readers and simple terminals."""

import argparse
import sys
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from client.connect import invitation, rematch
from client.controller import Asked, Controller
from client.modes import plain_room
from client.modes.keyboard import read_line
from client.modes.narrator import Narrator
from client.output import say, write
from client.text import card_parser, coaching, narration, problems, rules
from client.text.cards import spoken, spoken_list
from client.text.language import _, pgettext
from client.user import User
from netcards import text
from netcards.cards import DECK
from netcards.hearts import IllegalMove, Reason, View
from netcards.io.address import EVERYWHERE, Address
from netcards.io.tasks import background
from netcards.player import commands
from netcards.player.commands import Unavailable
from netcards.player.snapshot import Ballot, Remark, Snapshot, Status
from netcards.player.table_view import TableView
from netcards.protocol import messages
from netcards.protocol.messages import SeatRequest

Action = Callable[[str], Awaitable[None]]


class Move(NamedTuple):
    """Carry the game to the lobby at `address`, or host it there."""

    address: Address
    host: bool


async def run(
    controller: Controller, narrator: Narrator, user: User, stays: bool
) -> Move | SeatRequest | None:
    """Where to go next. Someone who `stays` after the game can chat, and ask for a rematch."""
    await controller.changed.until(lambda: (now := controller.snapshot).online or now.retries)
    say(_("Type help for the commands."))
    async with background() as nursery:
        keyboard = _Keyboard(controller, narrator, user, nursery.cancel_scope.cancel)
        nursery.start_soon(keyboard.listen)
        await narrator.run(keyboard.prompt)
        if stays:
            say(_("Type again for a rematch, or quit."))
            await narrator.run(keyboard.prompt)
    return keyboard.next


class _Keyboard:
    def __init__(
        self, controller: Controller, narrator: Narrator, user: User, stop: Callable[[], None]
    ) -> None:
        self.next: Move | SeatRequest | None = None
        self._controller, self._narrator, self._user, self._stop = controller, narrator, user, stop
        self._listed: dict[str, Ballot] = {}

    def prompt(self, event: Asked | Remark) -> None:
        is_call = isinstance(event, Asked) or isinstance(event.message, messages.Nudged)
        if is_call and self._user.profile.bell and sys.stdout.isatty():
            write("\a")
        if isinstance(event, Asked):
            self._ask(event.view)

    async def listen(self) -> None:
        while (line := await read_line()) is not None:
            word, _space, rest = text.clean(line).partition(" ")
            try:
                if command := self._commands().get(text.fold(word)):
                    await command(rest)
                elif not plain_room.arrange(self._controller, self._user, text.fold(word), rest):
                    self._play(line)
            except IllegalMove as illegal:
                say(rules.objection(illegal, spoken))
            except Unavailable as error:
                say(problems.describe(error))
            except (
                card_parser.NotUnderstood,
                argparse.ArgumentTypeError,
                problems.Problem,
            ) as error:
                say(str(error))
        await self._quit("")

    def _commands(self) -> dict[str, Action]:
        table: list[tuple[str, str, Action]] = [
            ("help", pgettext("command", "help"), self._help),
            ("hand", pgettext("command", "hand"), self._hand),
            ("score", pgettext("command", "score"), self._score),
            ("last", pgettext("command", "last"), self._last),
            ("hint", pgettext("command", "hint"), self._hint),
            ("claim", pgettext("command", "claim"), self._claim),
            ("say", pgettext("command", "say"), self._say),
            ("mute", pgettext("command", "mute"), self._mute),
            ("nudge", pgettext("command", "nudge"), self._nudge),
            ("vote", pgettext("command", "vote"), self._vote),
            ("yes", _("yes"), self._yes),
            ("no", _("no"), self._no),
            ("sit", pgettext("command", "sit"), self._sit),
            ("back", pgettext("command", "back"), self._sit),
            ("host", pgettext("command", "host"), self._host),
            ("follow", pgettext("command", "follow"), self._follow),
            ("again", pgettext("command", "again"), self._again),
            ("leave", pgettext("command", "leave"), self._leave),
            ("quit", pgettext("command", "quit"), self._quit),
        ]
        named = {text.fold(word): action for *words, action in table for word in words}
        return named | {"?": self._help}

    @property
    def _now(self) -> Snapshot:
        return self._controller.snapshot

    @property
    def _table(self) -> TableView:
        if (table := self._now.table) is None:
            raise problems.Problem(_("The game has not begun."))
        return table

    def _ask(self, view: View) -> None:
        if view.board is None:
            name = self._table.holders[view.receiver].name
            say(_("Type three cards to pass to {name}.").format(name=name))
            return
        say(_("Your turn. You can play: {cards}.").format(cards=spoken_list(view.legal_moves())))
        if self._now.can_claim:
            say(_("Every card you hold is a winner: you may type claim."))

    def _play(self, line: str) -> None:
        view = self._now.question
        meanings = card_parser.read(line, view.cards if view else DECK)
        cards = tuple(cards[0] for cards in meanings)
        if view is None:
            if meanings:
                raise IllegalMove(Reason.NOT_NOW)
        elif doubt := next((cards for cards in meanings if len(cards) > 1), None):
            say(_("Which one? Type it in full: {cards}.").format(cards=spoken_list(doubt)))
        elif not meanings:
            self._ask(view)
        elif view.board and len(cards) > 1:
            say(_("Play one card at a time."))
        else:
            self._controller.send(commands.Choose(cards))
            if view.board is None:
                say(_("You pass: {cards}.").format(cards=spoken_list(cards)))

    async def _help(self, _rest: str) -> None:
        room = self._now.room
        say(
            _("Type a card to play it, or three to pass them: qs, 10c, queen of spades."),
            _("Commands: hand, score, last, hint, claim, say TEXT, mute NAME, nudge, leave, quit."),
            _("Seats: vote lists what you can propose, yes or no answers, sit asks for a seat."),
            _("If the lobby is lost: host moves the game here, and follow ADDRESS moves it there."),
            *(plain_room.help_lines() if self._now.table is None else ()),
            *(rules.explain(room.rules) if room else ()),
        )

    async def _hand(self, _rest: str) -> None:
        view = self._table.view
        say(_("Your cards: {cards}.").format(cards=spoken_list(view.cards if view else ())))

    async def _score(self, _rest: str) -> None:
        table, room = self._table, self._now.room
        rows = [(_("Totals: {scores}."), table.totals)]
        if table.board:
            rows.insert(
                0, (_("Points: {scores}."), tuple(map(table.rules.points, table.board.taken())))
            )
        if room and any(room.hints):
            rows.append((_("Hints: {scores}."), room.hints))
        say(*(row.format(scores=narration.by_player(table.players, it)) for row, it in rows))

    async def _last(self, _rest: str) -> None:
        table = self._table
        if table.board is None or not table.board.tricks:
            say(_("No trick has been taken yet."))
            return
        for seat, card in table.board.tricks[-1].plays():
            say(_("{name}: {text}").format(name=table.holders[seat].name, text=spoken(card)))

    async def _hint(self, _rest: str) -> None:
        advice = await self._controller.hint()
        names = [holder.name for holder in self._table.holders]
        say(coaching.hint(advice, names, spell=spoken_list))

    async def _claim(self, _rest: str) -> None:
        self._controller.send(commands.Claim())

    async def _say(self, rest: str) -> None:
        if len(rest) > text.CHAT_LENGTH:
            say(_("A message can have {limit} characters.").format(limit=text.CHAT_LENGTH))
        elif rest:
            self._controller.send(messages.Say(rest))

    async def _mute(self, rest: str) -> None:
        name = plain_room.named(self._now, rest).name
        self._narrator.muted ^= {name}
        is_muted = name in self._narrator.muted
        say(
            (_("{name} is muted.") if is_muted else _("{name} is no longer muted.")).format(
                name=name
            )
        )

    async def _nudge(self, _rest: str) -> None:
        table = self._table
        slow = [seat for seat in table.due if seat != table.seat and not table.holders[seat].hosted]
        for seat in slow:
            self._controller.send(messages.Nudge(seat))
        nudged = _("You nudge {names}.").format(names=narration.names(table.holders, slow))
        say(nudged if slow else _("The table is not waiting for anyone else."))

    async def _vote(self, rest: str) -> None:
        """A number means what it meant in the list last shown, whatever has changed since."""
        if ballot := self._listed.get(rest):
            if ballot.proposal not in (offer.proposal for offer in self._now.offers):
                raise Unavailable(commands.CommandFailure.CANNOT_VOTE)
            self._controller.send(commands.Agree(ballot.proposal))
            return
        self._listed = {str(number): it for number, it in enumerate(self._now.offers, start=1)}
        for number, ballot in self._listed.items():
            motion = narration.proposal(ballot, self._table)
            say(_("Type vote {number} to {motion}.").format(number=number, motion=motion))
        if not self._listed:
            say(_("There is nothing to vote on."))

    async def _yes(self, _rest: str) -> None:
        self._controller.send(commands.Agree(self._vote_shown().proposal))

    async def _no(self, _rest: str) -> None:
        self._controller.send(commands.Decline(self._vote_shown().proposal))

    def _vote_shown(self) -> Ballot:
        if self._narrator.vote_shown is None:
            raise problems.Problem(_("There is nothing to vote on."))
        return self._narrator.vote_shown

    async def _sit(self, _rest: str) -> None:
        self._controller.send(commands.Sit())

    async def _host(self, rest: str) -> None:
        self._carry(Move(_address(rest) if rest else EVERYWHERE, host=True))

    async def _follow(self, rest: str) -> None:
        self._carry(Move(_address(rest), host=False))

    def _carry(self, move: Move) -> None:
        if self._table.seat is None or self._table.charter.version == 1:
            raise problems.Problem(_("Only a player can move a game, and not one of version 1."))
        self.next = move
        self._stop()

    async def _again(self, _rest: str) -> None:
        if not self._table.result:
            raise problems.Problem(_("This game is not over."))
        self.next = rematch.request(self._now)
        self._stop()

    async def _leave(self, _rest: str) -> None:
        if (table := self._now.table) and table.in_control and not table.result:
            say(_("Give your seat to a bot and leave? Type yes or no."))
            answer = text.fold(await read_line() or "")
            if not answer or not any(yes.startswith(answer) for yes in ("yes", _("yes"))):
                return
        if not await self._controller.leave():
            say(_("The lobby could not be reached, so no bot has taken your seat."))
        await self._quit("")

    async def _quit(self, _rest: str) -> None:
        now = self._now
        if (
            now.table
            and now.seat is not None
            and not now.table.result
            and now.status is not Status.BARRED
        ):
            say(_("Your seat is kept: run the same command to take it back."))
        self._stop()


def _address(typed: str) -> Address:
    if (address := invitation.read(typed).address) is None:
        raise problems.Problem(_("Type the address that their lobby shows."))
    return address
