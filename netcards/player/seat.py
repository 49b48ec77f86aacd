"""One player's view of a game: their own cards, and the moves that they can make.

People, bots, scripts and spectators all follow a game through `Seat`. Its state depends only on the
lines read, its identity and its seeds, so replaying a log restores it.
"""

from collections.abc import Iterable, Sequence

from netcards.cards import Card, Cards, in_order
from netcards.crypto.primitives import Unreadable
from netcards.game import events, stored
from netcards.game.audit import Findings
from netcards.game.deal import Step
from netcards.game.events import Event
from netcards.game.game import Game
from netcards.game.seat_secrets import SeatSecrets, received_seed
from netcards.hearts import IllegalMove, Reason, View
from netcards.hearts.view import checked_pass
from netcards.player.table_view import TableView
from netcards.protocol import entries, moves
from netcards.protocol.charter import Player
from netcards.protocol.identity import Identity
from netcards.protocol.moves import Move


class Seat:
    """A game, and what one identity's secrets reveal of it.

    With no identity, or with one that has no seat in the log, this is a spectator's view.
    """

    def __init__(
        self,
        charter_line: str,
        identity: Identity | None = None,
        seeds: dict[int, bytes] | None = None,
    ) -> None:
        self.game = Game(charter_line)
        self.lines = [charter_line]
        self._identity = identity
        self._seeds = {} if seeds is None else seeds
        """This player's random seeds, by the deal's serial number.

        For a deal that is not listed, the seed is derived from the identity.
        """
        self._forget_deal()

    def _forget_deal(self) -> None:
        self._serial = self.game.deal.serial
        """Which deal the fields below are for. A hand that is dealt again gets a new serial."""
        self.secrets: SeatSecrets | None = None
        """None until this seat has committed to the deal, and while its seed is not known here."""
        self._dealt: Cards = ()
        self._passed: Cards = ()
        self._received: Cards = ()
        self._has_seen_fault = False
        """This seat has found cheating that only its secrets show, so it must reveal its seed."""

    @property
    def me(self) -> Player | None:
        """This player as the log names it."""
        return self.game.roster.everyone.get(self._identity.key) if self._identity else None

    @property
    def number(self) -> int | None:
        """The number of this player's seat. None for a spectator."""
        return self.game.roster.seat_of(self._identity.key) if self._identity else None

    @property
    def holds_seat(self) -> bool:
        """Whether this player is a seat's holder now."""
        return self.me in self.game.roster.holders

    @property
    def cannot_play(self) -> bool:
        """Whether this person has committed to the deal, and then lost the seed."""
        is_person = self.me is not None and not self.me.hosted
        has_committed = self.holds_seat and self.number in self.game.deal.commits
        return is_person and has_committed and self.secrets is None

    def read(self, line: str) -> list[Event]:
        """Check and add the log's next line, and run any audit. Raises as `Game.check` does."""
        step_before = self.game.deal.step
        happened = self.game.read(line)
        self.lines.append(line)
        return happened + self._update_own_cards(step_before)

    def read_stored(self, lines: Sequence[str], place: int) -> list[Event]:
        """Like `read`, for `lines[place]`, which this player checked before saving it."""
        step_before = self.game.deal.step
        happened = stored.read(self.game, lines, place)
        self.lines.append(lines[place])
        return happened + self._update_own_cards(step_before)

    def add(self, line: str, body: entries.Body) -> list[Event]:
        """Add a line that the caller has checked. The caller also runs any audit that is due."""
        step_before = self.game.deal.step
        happened = self.game.add(line, body)
        self.lines.append(line)
        return happened + self._update_own_cards(step_before)

    def conclude(self, findings: Findings) -> list[Event]:
        """Apply the findings of the deal's audit."""
        step_before = self.game.deal.step
        return self.game.conclude(findings) + self._update_own_cards(step_before)

    def table_view(self) -> TableView:
        game = self.game
        deal = game.deal
        roster = game.roster
        # While the table waits only for parts of an escrow, that is shown as a step of its own.
        is_releasing = bool(deal.seats_owing_escrow) and deal.due == deal.seats_owing_escrow
        return TableView(
            charter=game.log.charter,
            holders=tuple(roster.holders),
            players=tuple(roster.players),
            seat=self.number,
            holds_seat=self.holds_seat,
            number=deal.number,
            step=Step.RELEASE if is_releasing else deal.step,
            due=frozenset(() if game.result else deal.due),
            board=deal.board,
            view=self._view(),
            totals=game.totals,
            sheets=game.sheets,
            halted=deal.halted,
            verdict=game.verdict,
            result=game.result,
            unconfirmed=game.unconfirmed if game.result else (),
            is_last=game.is_last_hand,
            admitted=frozenset(roster.admitted),
        )

    def question(self) -> View | None:
        """This seat's view, if the table is waiting for it to choose a pass or a card."""
        deal = self.game.deal
        is_asked = self._may_move() and self.number in deal.to_move and not self._has_seen_fault
        return self._view() if is_asked and deal.step in (Step.PASS, Step.PLAY) else None

    def duty(self) -> Move | None:
        """The move that is due from this seat's holder and needs no choice, if there is one."""
        deal = self.game.deal
        if not self._may_move() or self.number in deal.seeds or deal.step is Step.DONE:
            return None
        if not self._has_seen_fault:
            try:
                return self._automatic_move()
            except Unreadable:
                self._has_seen_fault = True
        return self._reveal()

    def commit(self) -> Move:
        assert self.number is not None
        return SeatSecrets(self.game.deal, self.number, self._own_seed()).commit()

    def pass_cards(self, cards: Iterable[Card]) -> Move:
        view, secrets = self._require_turn(Step.PASS)
        return secrets.pass_cards(checked_pass(cards, view.cards))

    def play(self, card: Card) -> Move:
        view, secrets = self._require_turn(Step.PLAY)
        assert view.board is not None
        view.board.check(card, view.cards)
        return secrets.play(view.board, card)

    def claim(self) -> Move:
        view, secrets = self._require_turn(Step.PLAY)
        if view.board is None or not view.board.can_claim(view.cards):
            raise IllegalMove(Reason.CLAIM_UNCERTAIN)
        return secrets.claim(view.cards)

    def choose(self, cards: Cards) -> Move:
        """A pass or a card, whichever is due."""
        if self.game.deal.board is None:
            return self.pass_cards(cards)
        if len(cards) != 1:
            raise IllegalMove(Reason.NOT_NOW)
        return self.play(cards[0])

    def leave(self, bots: Sequence[Player]) -> Move | None:
        """The move that gives this seat to a bot, with the seed if this deal has begun.

        `bots` has the bot that the lobby offers for each seat. Returns None if the one for this
        seat is not a valid new bot, or if the hand needs a seed that this player has lost.
        """
        seat = self.number
        if seat is None or seat >= len(bots) or not self.game.roster.is_new_bot(bots[seat]):
            return None
        if self.secrets:
            return self.secrets.leave(bots[seat])
        return None if self.game.needs_seed_to_leave(seat) else moves.Leave(bots[seat], None)

    def sign(self, move: Move) -> str:
        """The signed line for a move."""
        if self._identity is None or self.me is None:
            raise IllegalMove(Reason.NOT_NOW)
        assert isinstance(move, moves.DealMove | moves.Release | moves.Leave | moves.Result)
        log = self.game.log
        body = entries.Body((self._identity.key,), len(log), log.head(len(log)), move)
        return entries.write(body, [self._identity.sign(entries.to_sign(body))])

    def _update_own_cards(self, step_before: Step) -> list[Event]:
        """Decrypt any cards that the latest line reveals to this seat, and return the events."""
        deal = self.game.deal
        if deal.serial != self._serial:
            self._forget_deal()
            return []
        if self.game.result:
            return []
        self._find_seed()
        if self.secrets and not deal.halted and not self._has_seen_fault:
            try:
                self._read_cards(self.secrets)
            except Unreadable:
                self._has_seen_fault = True
        if deal.step is step_before or deal.halted or self._has_seen_fault:
            return []
        if step_before is Step.UNMASK:
            return [events.Dealt(deal.number, self._dealt)]
        if step_before is Step.SEAL and self._received:
            return [events.Received(self._received)]
        return []

    def _find_seed(self) -> None:
        """Set `secrets`: from this player's own seed, or for a bot from the one handed over."""
        deal = self.game.deal
        seat = self.number
        if self.secrets or seat is None or seat not in deal.commits:
            return
        assert self._identity is not None and self.me is not None
        if deal.committer(seat) == self.me:
            self.secrets = SeatSecrets.from_committed_seed(deal, seat, self._own_seed())
        elif self.holds_seat and not self._awaits_seed():
            seed = received_seed(self._identity, self.me, seat, deal)
            self.secrets = SeatSecrets.from_committed_seed(deal, seat, seed)
            self._has_seen_fault = self.secrets is None

    def _read_cards(self, secrets: SeatSecrets) -> None:
        """Decrypt this seat's cards so far. Raises `Unreadable` if they show a fault."""
        deal = self.game.deal
        seat = secrets.seat
        # There is the starting deck, and one more after each seat's shuffle and each seat's unmask.
        if len(deal.decks) > 2 * deal.rules.players:
            self._dealt = secrets.dealt
        if seat in deal.passes:
            self._passed = secrets.passed
        if len(deal.deliveries) == deal.rules.players:
            self._received = secrets.received
        # A bot that took this seat over checks what the previous holder signed. If it played on
        # from a false commitment or seal, the bot would be blamed.
        if deal.commits[seat] != secrets.commit():
            raise Unreadable("a key that is not this seed's")
        if seat in deal.seals and deal.seals[seat] != secrets.seal:
            raise Unreadable("a seal that is not this hand's")
        last = deal.entries[-1]
        card = Card.parse(last.move.card) if isinstance(last.move, moves.Play) else None
        if card and deal.board and last.seat != seat and card in secrets.cards:
            raise Unreadable("another seat played this seat's card")

    def _view(self) -> View | None:
        deal = self.game.deal
        if not self._dealt or self.secrets is None:
            return None
        held = set(self._dealt).difference(self._passed)
        received = self._received if deal.board else ()
        if deal.board:
            held = held.union(received) & deal.board.unplayed
        return View(
            self.game.rules,
            deal.number,
            self.game.totals,
            self.secrets.seat,
            in_order(held),
            self._passed,
            received,
            deal.board,
            self.game.is_agreed_last,
        )

    def _automatic_move(self) -> Move | None:
        deal = self.game.deal
        secrets = self.secrets
        if secrets and self.number in deal.seats_owing_escrow:
            return secrets.release(deal.lost[-1].seat, deal.lost[-1].bot)
        if self.number not in deal.to_move:
            return None
        if deal.step is Step.COMMIT:
            return self.commit()
        if deal.step is Step.REVEAL or secrets is None:
            return self._reveal()
        match deal.step:
            case Step.SHUFFLE:
                return secrets.shuffle()
            case Step.UNMASK:
                return secrets.unmask()
            case Step.DELIVER:
                return secrets.deliver()
            case Step.SEAL:
                return secrets.seal
            case _:
                return None

    def _reveal(self) -> Move:
        """The move that reveals this seat's seed, or says that this player does not have it."""
        return moves.Reveal(self.secrets.keys.seed if self.secrets else None)

    def _require_turn(self, step: Step) -> tuple[View, SeatSecrets]:
        """This seat's view and secrets. Raises `IllegalMove` unless it is due at this step."""
        view = self.question()
        if view is None or self.secrets is None or self.game.deal.step is not step:
            raise IllegalMove(Reason.NOT_NOW)
        return view, self.secrets

    def _may_move(self) -> bool:
        is_playing = self.holds_seat and not self.game.result and not self.game.audit_due
        return is_playing and not self.cannot_play and not self._awaits_seed()

    def _awaits_seed(self) -> bool:
        """Whether this seat's bot is waiting for the other seats to release its escrow."""
        lost = self.game.deal.seat_awaiting_escrow
        return lost is not None and lost.seat == self.number

    def _own_seed(self) -> bytes:
        assert self._identity is not None
        deal = self.game.deal
        return self._seeds.get(deal.serial) or self._identity.seed(deal.game_id, deal.serial)
