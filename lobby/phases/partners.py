"""How people in a waiting room choose their partners, who sit opposite them."""

from lobby.phases.seating import Seating


class PartnerWishes:
    def __init__(self) -> None:
        self._wanted_by: dict[bytes, bytes] = {}
        """By key, the person whom each has asked for."""

    def by_seat(self, seating: Seating) -> tuple[int | None, ...]:
        """For each seat, the seat that it has asked for and does not yet sit opposite."""
        wishes: list[int | None] = [None for _ in seating.players]
        for key, wanted_key in self._wanted_by.items():
            seat = seating.seat_of(key)
            wanted = seating.seat_of(wanted_key)
            if seat is not None and wanted not in seating.rules.side_of(seat):
                wishes[seat] = wanted
        return tuple(wishes) if seating.rules.partners else ()

    def choose(self, seating: Seating, seat: int, wanted: int | None) -> int | None:
        """The seat that the person in `seat` is to move to, if they may move now.

        Another person is moved out of the way only if both partners asked for each other, or if the
        opener is the one who asks.
        """
        chooser = seating.players[seat]
        assert chooser is not None
        self._wanted_by = {
            key: wanted_key
            for key, wanted_key in self._wanted_by.items()
            if key != chooser.key and seating.seat_of(key) is not None
        }
        if wanted is None or wanted == seat or wanted not in seating.rules.seats:
            return None
        [opposite] = set(seating.rules.side_of(wanted)) - {wanted}
        partner = seating.players[wanted]
        is_mutual = partner is not None and self._wanted_by.get(partner.key) == chooser.key
        if is_mutual or seat == seating.opener or not seating.has_person(opposite):
            return opposite
        if partner and not partner.hosted:
            self._wanted_by[chooser.key] = partner.key
        return None
