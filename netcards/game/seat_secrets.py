"""What can be worked out from one seat's seed in a deal: its cards, and the moves that it makes.

A player makes its moves with `SeatSecrets`. The audit makes them again from the revealed seed, and
compares them with the log.

Here `points` are masked cards, as points on a curve, and never a score. `deal.serial` counts deals
and goes into the keys, while `deal.number` counts hands and decides the direction of the pass. A
move's `box` is a ciphertext, but `bot.box` is the bot's public key for encryption.
"""

from functools import cached_property

from netcards.cards import DECK, Card, Cards, in_order
from netcards.crypto import masks
from netcards.crypto.keys import DealKeys
from netcards.crypto.primitives import Unreadable, decrypt, derive, encrypt, xor
from netcards.crypto.seals import Pads
from netcards.game.deal import Deal, cards_to_open, dealt_to_others
from netcards.hearts import Board
from netcards.hearts.rules import PASS_SIZE
from netcards.protocol import moves
from netcards.protocol.charter import Player
from netcards.protocol.identity import Identity


class SeatSecrets:
    """Use a property or method only once the deal has reached the step that it is for.

    Any of them may raise `Unreadable`, if another seat has logged something false.
    """

    def __init__(self, deal: Deal, seat: int, seed: bytes) -> None:
        self.deal = deal
        self.seat = seat
        self.keys = DealKeys(seed, deal.game_id, deal.serial, seat, len(deal.rules.deck))
        self._others = [other for other in deal.rules.seats if other != seat]
        self._pair_keys: dict[int, bytes] = {}

    @classmethod
    def from_committed_seed(cls, deal: Deal, seat: int, seed: bytes | None) -> "SeatSecrets | None":
        """The secrets, if `seed` is the one that this seat committed to."""
        if seed is None or seat not in deal.commits:
            return None
        secrets = cls(deal, seat, seed)
        return secrets if secrets.keys.commitment == deal.commits[seat].commitment else None

    @cached_property
    def dealt(self) -> Cards:
        """The cards that this seat was dealt, before the pass."""
        players = self.deal.rules.players
        # `decks` has the deck as it began, then as it was after each seat's shuffle, and then after
        # each seat's unmasking. In the last of these, each card has only its own seat's mask left.
        final_deck = self.deal.decks[2 * players]
        points = final_deck[self.seat :: players]
        return in_order(masks.read(self.keys.unmask(points)))

    @cached_property
    def passed(self) -> Cards:
        cards = read_pass(self.keys.pass_key, self.deal.passes[self.seat])
        if not set(cards) <= set(self.dealt):
            raise Unreadable("a pass of cards that were not held")
        return cards

    @cached_property
    def received(self) -> Cards:
        giver = self.deal.rules.giver(self.deal.number, self.seat)
        key = decrypt(self._delivery_key(other=giver, giver=giver), self.deal.deliveries[giver].box)
        cards = read_pass(key, self.deal.passes[giver])
        if not set(cards).isdisjoint(self.dealt):
            raise Unreadable("a pass of the receiver's own cards")
        return cards

    @cached_property
    def cards(self) -> frozenset[Card]:
        """The hand after the pass."""
        if not self.deal.direction:
            return frozenset(self.dealt)
        return frozenset(self.dealt).difference(self.passed).union(self.received)

    def commit(self) -> moves.Commit:
        return moves.Commit(self.keys.commitment, self.keys.public_key)

    def shuffle(self) -> moves.Shuffle:
        # The seats shuffle in order, so this is the deck as the seats before this one left it.
        points = b"".join(self.keys.shuffle(self.deal.decks[self.seat]))
        if not self.deal.has_escrow:
            return moves.Shuffle(points)
        parts = (self._escrow_part(self.seat, other) for other in self._others)
        return moves.Shuffle(points, xor(self.keys.seed, *parts))

    def unmask(self) -> moves.Unmask:
        players = self.deal.rules.players
        # This is the deck after every shuffle, and after the seats before this one have unmasked.
        points = dealt_to_others(self.deal.decks[players + self.seat], self.seat, players)
        return moves.Unmask(b"".join(self.keys.unmask(points)))

    def pass_cards(self, cards: Cards) -> moves.Pass:
        return moves.Pass(encrypt(self.keys.pass_key, bytes(card.number for card in cards)))

    def deliver(self) -> moves.Deliver:
        key = self._delivery_key(self.deal.rules.receiver(self.deal.number, self.seat), self.seat)
        return moves.Deliver(encrypt(key, self.keys.pass_key))

    @cached_property
    def seal(self) -> moves.Seal:
        return moves.Seal(*self.pads.seal(self.cards), self.pads.open([self.deal.rules.first_lead]))

    def play(self, board: Board, card: Card) -> moves.Play:
        return moves.Play(str(card), self.pads.open(cards_to_open(board, card)))

    def claim(self, cards: Cards) -> moves.Claim:
        return moves.Claim(tuple(map(str, cards)), self.pads.open(cards))

    def leave(self, bot: Player) -> moves.Leave:
        """The move that hands this seat to `bot`, with the seed encrypted to it."""
        key = transfer_key(
            self.keys.secret_shared_with(bot.box), self.deal, self.seat, self.seat, bot
        )
        return moves.Leave(bot, encrypt(key, self.keys.seed))

    def release(self, lost: int, bot: Player) -> moves.Release:
        """The move that gives `bot`, which now holds the seat `lost`, our part of that seat's
        escrow."""
        key = transfer_key(self.keys.secret_shared_with(bot.box), self.deal, self.seat, lost, bot)
        return moves.Release(encrypt(key, self.escrow_part_for(lost)))

    def escrow_part_for(self, seat: int) -> bytes:
        """This seat's part of the escrow of the other `seat`."""
        return self._escrow_part(owner=seat, other=seat)

    @cached_property
    def pads(self) -> Pads:
        """The secret random bytes, shared with each other seat, that hide this seat's cards in its
        seal. To `open` a card is to publish its pads, which shows whether the seat holds it."""
        return Pads(map(self._pair_key, self._others))

    def _escrow_part(self, owner: int, other: int) -> bytes:
        """The part of `owner`'s escrow that comes from the key which this seat shares with `other`.

        The owner is one of those two seats. The two seats' escrows get different parts from their
        shared key, so releasing a part of one escrow says nothing about the other.
        """
        return derive(self._pair_key(other), "escrow", owner)

    def _pair_key(self, other: int) -> bytes:
        if other not in self._pair_keys:
            self._pair_keys[other] = self.keys.pair_key(other, self.deal.commits[other].key)
        return self._pair_keys[other]

    def _delivery_key(self, other: int, giver: int) -> bytes:
        # Two seats that pass to each other have only one pair key, and a key may encrypt only one
        # message. So the giver's seat goes into this key.
        return derive(self._pair_key(other), "delivery", giver)


def transfer_key(shared: bytes, deal: Deal, sender: int, seat: int, bot: Player) -> bytes:
    """The key under which the seat `sender` gives the bot in `seat` a secret.

    That secret is the seed if `sender` is `seat`, and otherwise a part of the seat's escrow.
    `shared` is the X25519 secret between the sender and the bot.
    """
    label = "leave" if sender == seat else "release"
    return derive(shared, label, deal.game_id, deal.serial, sender, seat, bot.box)


def received_seed(me: Identity, bot: Player, seat: int, deal: Deal) -> bytes | None:
    """The seed that a bot was given with its seat, by a `Leave` or as the parts of an escrow.

    `me` has the bot's private keys. The seed is None if none could be decrypted. It is false if a
    sender cheated, or if parts of the escrow have yet to come.
    """

    def unbox(sender: int, box: bytes) -> bytes:
        shared = me.secret_shared_with(deal.commits[sender].key)
        return decrypt(transfer_key(shared, deal, sender, seat, bot), box)

    try:
        for entry in deal.entries:
            leave = entry.move
            if isinstance(leave, moves.Leave) and leave.bot == bot and leave.seed:
                return unbox(seat, leave.seed)
        for lost in deal.lost:
            if lost.bot == bot:
                parts = [
                    unbox(entry.seat, entry.move.box)
                    for entry in lost.releases.values()
                    if isinstance(entry.move, moves.Release)
                ]
                return xor(deal.escrows[seat], *parts)
    except Unreadable:
        pass
    return None


def read_pass(key: bytes, sealed: moves.Pass) -> Cards:
    """The three cards in a `Pass`. `key` is the `pass_key` of the seat that passed them."""
    numbers = set(decrypt(key, sealed.box))
    if len(numbers) != PASS_SIZE or max(numbers) >= len(DECK):
        raise Unreadable("a pass that is not three cards")
    return in_order(DECK[number] for number in numbers)
