"""One chair at the table: log lines in, events and signed lines out.

People, bots, scripts, spectators and the verifier all follow a game through this class. Its
state depends only on the lines read and on its identity, so replaying a log restores it.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from netcards.cards import Card, Cards, in_order
from netcards.crypto.primitives import Unreadable, decrypt, encrypt
from netcards.engine import events
from netcards.engine.deal import Step
from netcards.engine.events import Event
from netcards.engine.game import Game
from netcards.engine.seat_secrets import SeatSecrets
from netcards.engine.table_view import TableView
from netcards.hearts import IllegalMove, Reason, View
from netcards.hearts.rules import SEATS
from netcards.hearts.view import checked_pass
from netcards.protocol import log, moves
from netcards.protocol.charter import Player
from netcards.protocol.identity import Identity
from netcards.protocol.log import Body, Entry
from netcards.protocol.moves import Move


class Seat:
    """With no identity, or one that the charter does not list, this is a spectator's chair."""

    def __init__(self, charter_line: str, identity: Identity | None = None) -> None:
        self.game = Game(charter_line)
        self.lines = [charter_line]
        """The log, up to the line that ended the game."""
        self.number = self.game.log.charter.seat_of(identity.key) if identity else None
        self._identity = identity
        self._forget_deal()

    def _forget_deal(self) -> None:
        self._secrets: SeatSecrets | None = None
        self._dealt: Cards = ()
        self._passed: Cards = ()
        self._received: Cards = ()
        self._alarmed = False
        """This seat has seen a fault that only it can see, and must reveal."""

    @property
    def in_control(self) -> bool:
        return self.number is not None and self._is_me(self.game.log.holders[self.number])

    @property
    def is_stand_in(self) -> bool:
        return any(map(self._is_me, self.game.log.charter.stand_ins))

    def read(self, line: str, vouched: bool = False) -> list[Event]:
        """Take the log's next line. If it cannot be that, raise as `Log.check` does.

        A line that this seat has `vouched` for was checked before, and is not checked again.
        """
        game, deal = self.game, self.game.deal
        entry = game.log.add(line, log.parse(line)[2] if vouched else game.log.check(line))
        if game.result:
            return []
        self.lines.append(line)
        if entry is None:
            return []
        step, happened = deal.step, game.take(entry, vouched)
        if game.deal is not deal:
            self._forget_deal()
        elif not game.result:
            happened += self._look(entry, step)
        return happened

    def table_view(self) -> TableView:
        game, deal = self.game, self.game.deal
        return TableView(
            charter=game.log.charter,
            holders=tuple(game.log.holders),
            seat=self.number,
            in_control=self.in_control,
            number=deal.number,
            step=deal.step,
            due=frozenset(deal.due),
            board=deal.board,
            view=self._view(),
            totals=game.totals,
            sheets=game.sheets,
            halted=deal.halted,
            verdict=game.verdict,
            votes=dict(game.log.votes),
            result=game.result,
        )

    def question(self) -> View | None:
        """This seat's view, if the table is waiting for it to choose a pass or a card."""
        asked = self._is_due() and self.game.deal.step in (Step.PASS, Step.PLAY)
        return self._view() if asked and not self._alarmed and self._may_play() else None

    def duty(self) -> Move | None:
        """The move that is due from this seat and needs no choice, if there is one."""
        deal = self.game.deal
        if not self.in_control or self.game.result or self.number in deal.seeds:
            return None
        if not self._may_play():
            return self.hand_over() if self._is_due() else None
        if self._is_due() and not self._alarmed:
            try:
                return self._routine(deal.step)
            except Unreadable:
                self._alarmed = True
        return self._reveal() if self._alarmed else None

    def pass_cards(self, cards: Iterable[Card]) -> Move:
        view, secrets = self._asked(Step.PASS)
        return secrets.pass_cards(checked_pass(cards, view.cards))

    def play(self, card: Card) -> Move:
        view, secrets = self._asked(Step.PLAY)
        assert view.board is not None
        view.board.check(card, view.cards)
        return secrets.play(view.board, card)

    def claim(self) -> Move:
        view, secrets = self._asked(Step.PLAY)
        if view.board is None or not view.board.can_claim(view.cards):
            raise IllegalMove(Reason.CLAIM_UNCERTAIN)
        return secrets.claim(view.cards)

    def hand_over(self) -> Move:
        """Give the seat to its other holder, with the seed if this hand has begun."""
        if self._secrets and self.number is not None:
            with suppress(Unreadable):
                key = self._hand_over_key(self.game.log.partner(self.number))
                return moves.HandOver(encrypt(key, self._secrets.keys.seed))
        return moves.HandOver(None)

    def sign(self, move: Move) -> str:
        if self._identity is None or self.number is None or not self.in_control:
            raise IllegalMove(Reason.NOT_NOW)
        length = len(self.game.log)
        head = self.game.log.head(length)
        assert head is not None
        return log.sign(self._identity, Body(self.number, length, head, move))

    def _look(self, entry: Entry, step_before: Step) -> Iterator[Event]:
        """Read what the entry unlocks for this seat."""
        deal = self.game.deal
        if entry.seat == self.number:
            self._find_seed(entry)
        if self._secrets and not deal.halted and not self._alarmed:
            try:
                self._read_cards(self._secrets, entry)
            except Unreadable:
                self._alarmed = True
        if deal.step is not step_before and not deal.halted and not self._alarmed:
            if step_before is Step.UNMASK:
                yield events.Dealt(deal.number, self._dealt)
            elif step_before is Step.SEAL and self._received:
                yield events.Received(self._received)

    def _find_seed(self, entry: Entry) -> None:
        deal, move = self.game.deal, entry.move
        if self._secrets or entry.seat not in deal.commits:
            return
        seed = None
        if isinstance(move, moves.Commit) and self._is_me(entry.signer):
            seed = self._own_seed()
        elif isinstance(move, moves.HandOver) and move.seed and self.in_control:
            with suppress(Unreadable):
                seed = decrypt(self._hand_over_key(entry.signer), move.seed)
        self._secrets = SeatSecrets.committed(deal, entry.seat, seed)
        self._alarmed = self.in_control and self._secrets is None

    def _read_cards(self, secrets: SeatSecrets, entry: Entry) -> None:
        deal, seat = self.game.deal, secrets.seat
        if len(deal.decks) > 2 * len(SEATS):
            self._dealt = secrets.dealt
        if seat in deal.passes:
            self._passed = secrets.passed
        if len(deal.deliveries) == len(SEATS):
            self._received = secrets.received
        # A stand-in must not build on a lie by the player before it, or it would be blamed.
        if deal.commits[seat] != secrets.commit():
            raise Unreadable("a key that is not this seed's")
        if seat in deal.seals and deal.seals[seat] != secrets.seal:
            raise Unreadable("a seal that is not this hand's")
        if deal.board and entry.seat != seat and _card_played(entry) in secrets.cards:
            raise Unreadable("another seat played this seat's card")

    def _view(self) -> View | None:
        deal = self.game.deal
        if not self._dealt or self.number is None:
            return None
        held = set(self._dealt).difference(self._passed)
        received = self._received if deal.board else ()
        if deal.board:
            held = held.union(received) & deal.board.unplayed
        return View(
            self.game.rules, deal.number, self.game.totals, self.number,
            in_order(held), self._passed, received, deal.board,
        )  # fmt: skip

    def _routine(self, step: Step) -> Move | None:
        if step is Step.COMMIT:
            assert self.number is not None
            return SeatSecrets(self.game.deal, self.number, self._own_seed()).commit()
        if step is Step.REVEAL or self._secrets is None:
            return self._reveal()
        match step:
            case Step.SHUFFLE:
                return self._secrets.shuffle()
            case Step.UNMASK:
                return self._secrets.unmask()
            case Step.DELIVER:
                return self._secrets.deliver()
            case Step.SEAL:
                return self._secrets.seal
            case _:
                return None

    def _reveal(self) -> Move:
        return moves.Reveal(self._secrets.keys.seed if self._secrets else None)

    def _asked(self, step: Step) -> tuple[View, SeatSecrets]:
        view = self.question()
        if view is None or self._secrets is None or self.game.deal.step is not step:
            raise IllegalMove(Reason.NOT_NOW)
        return view, self._secrets

    def _may_play(self) -> bool:
        """A player takes no part in a deal to which its stand-in committed: it may be stacked."""
        commits = (e for e in self.game.deal.entries if isinstance(e.move, moves.Commit))
        return self.is_stand_in or all(
            self._is_me(entry.signer) for entry in commits if entry.seat == self.number
        )

    def _is_due(self) -> bool:
        return self.in_control and not self.game.result and self.number in self.game.deal.due

    def _is_me(self, player: Player) -> bool:
        return self._identity is not None and player.key == self._identity.key

    def _own_seed(self) -> bytes:
        assert self._identity is not None
        return self._identity.seed(self.game.log.game, self.game.deal.serial)

    def _hand_over_key(self, other: Player) -> bytes:
        assert self._identity is not None
        return self._identity.hand_over_key(other, self.game.log.game, self.game.deal.serial)


def _card_played(entry: Entry) -> Card | None:
    return Card.parse(entry.move.card) if isinstance(entry.move, moves.Play) else None
