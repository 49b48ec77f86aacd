"""How people in a waiting room choose their partners, who sit opposite them."""

from lobby.phases.seating import Seating


class PartnerWishes:
    """Who has asked to be whose partner."""

    def __init__(self) -> None:
        self._wanted_partner: dict[bytes, bytes] = {}
        """By a person's key, the key of the person whom they have asked for."""

    def by_seat(self, seating: Seating) -> tuple[int | None, ...]:
        """For each seat, the seat that it has asked for as a partner and does not yet have, or
        None. The tuple is empty in a game without partners."""
        wishes: list[int | None] = [None for _ in seating.players]
        for key, wanted_key in self._wanted_partner.items():
            seat = seating.seat_of(key)
            wanted = seating.seat_of(wanted_key)
            if seat is not None and wanted not in seating.rules.side_of(seat):
                wishes[seat] = wanted
        return tuple(wishes) if seating.rules.partners else ()

    def choose(self, seating: Seating, seat: int, wanted: int | None) -> int | None:
        """Record that the person in `seat` wants the seat `wanted` as their partner.

        Returns the seat opposite `wanted` if they may move there now, and otherwise None. If
        another person is in that seat, the move needs both partners to have asked for each other,
        or the opener to be the one who asks.
        """
        chooser = seating.players[seat]
        assert chooser is not None
        self._wanted_partner = {
            key: wanted_key
            for key, wanted_key in self._wanted_partner.items()
            if key != chooser.key and seating.seat_of(key) is not None
        }
        if wanted is None or wanted == seat or wanted not in seating.rules.seats:
            return None
        [opposite] = set(seating.rules.side_of(wanted)) - {wanted}
        partner = seating.players[wanted]
        is_mutual = partner is not None and self._wanted_partner.get(partner.key) == chooser.key
        if is_mutual or seat == seating.opener or not seating.has_person(opposite):
            return opposite
        if partner and not partner.hosted:
            self._wanted_partner[chooser.key] = partner.key
        return None
