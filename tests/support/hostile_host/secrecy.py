"""Every seed that the adversary can work out from its own keys and from all that it was sent."""

from collections import defaultdict

from netcards.crypto.primitives import decrypt, xor
from netcards.game import events
from netcards.game.deal import Deal
from netcards.game.seat_secrets import SeatSecrets, transfer_key
from netcards.protocol import moves
from netcards.protocol.charter import Player
from tests.support.hostile_host.branch import Keyring


class Secrecy:
    def __init__(self, keys: Keyring) -> None:
        self._keys = keys
        self._seeds: dict[bytes, bytes] = {}
        """By commitment."""
        self._parts: dict[bytes, dict[int, bytes]] = defaultdict(dict)
        """By commitment and sender, the parts of an escrow that were released to its bots."""
        self._stacked: set[tuple[bytes, ...]] = set()
        self._deals: dict[object, Deal] = {}

    def overhear(self, move: moves.Move, deal: Deal, seat: int) -> None:
        """An honest player has sent this move, whether or not it is ever logged."""
        match move:
            case moves.Reveal(seed) if seed:
                self._seeds[deal.commits[seat].commitment] = seed
            case moves.Leave(bot, box) if box and bot.key in self._keys:
                self._seeds[deal.commits[seat].commitment] = self._open(deal, seat, seat, bot, box)
            case moves.Release(box) if deal.lost[-1].bot.key in self._keys:
                lost = deal.lost[-1]
                part = self._open(deal, seat, lost.seat, lost.bot, box)
                self._parts[deal.commits[lost.seat].commitment][seat] = part

    def has_seen(self, deal: Deal, seat: int) -> bool:
        """Whether it knows this seat's seed, other than by knowing every other seat's."""
        others = [other for other in deal.rules.seats if other != seat]
        if all(self._seed(deal, other) for other in others):
            return False
        return self._seed(deal, seat) is not None

    def note_dealt(self, cards, deal: Deal) -> None:
        self._deals[cards] = deal

    def unrevealed(self, cards, seats) -> list[Player]:
        """In the deal that gave someone these cards: who committed there, and gave no seed."""
        deal = self._deals[cards]
        return [deal.committer(seat) for seat in seats if seat not in deal.true_seeds]

    def note_stacked(self, deal: Deal) -> None:
        self._stacked.add(tuple(deal.decks))

    def was_stacked(self, sheet: events.Scored) -> bool:
        deals = (self._deals[cards] for cards in sheet.dealt if cards in self._deals)
        return any(
            tuple(deal.decks[: len(decks)]) == decks for deal in deals for decks in self._stacked
        )

    def _seed(self, deal: Deal, seat: int) -> bytes | None:
        commitment = deal.commits[seat].commitment
        known = self._known_seed(deal, seat)
        if known or not self._parts[commitment]:
            return known
        parts = []
        for other in deal.rules.seats:
            seed = self._known_seed(deal, other) if other != seat else None
            if seed:
                parts.append(SeatSecrets(deal, other, seed).escrow_part_for(seat))
            elif other in self._parts[commitment]:
                parts.append(self._parts[commitment][other])
        seed = xor(deal.escrows[seat], *parts)
        return seed if SeatSecrets.from_committed_seed(deal, seat, seed) else None

    def _known_seed(self, deal: Deal, seat: int) -> bytes | None:
        own = self._keys.get(deal.committer(seat).key)
        if own:
            return own.seed(deal.game_id, deal.serial)
        return self._seeds.get(deal.commits[seat].commitment)

    def _open(self, deal: Deal, sender: int, seat: int, bot: Player, box: bytes) -> bytes:
        shared = self._keys[bot.key].secret_shared_with(deal.commits[sender].key)
        return decrypt(transfer_key(shared, deal, sender, seat, bot), box)
