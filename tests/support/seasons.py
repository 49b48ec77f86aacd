"""Made-up groups and games, for the tests and the benchmark."""

from netcards.groups.facts import GameSummary, Membership, SeatResult
from netcards.groups.group import Group

NAMES = "Ann Bob Chloé Dan Eve Farid Gus Hana Ivo".split()
FIRST_EVENING = 1_790_000_000


def member_id(name):
    return name.encode()[:8].ljust(8)


def memberships(names=NAMES):
    return [Membership(member_id(name), 0, name) for name in names]


def summary(number, totals, *, season=1, hands=4, partners=False):
    """`totals` are by name, in the order of the seats. A name that starts with "bot" is a bot."""
    seats = tuple(
        SeatResult(None if name.startswith("bot") else member_id(name), total)
        for name, total in totals.items()
    )
    played_at = FIRST_EVENING + 3600 * number
    return GameSummary(number.to_bytes(8), played_at, season, hands, seats, partners)


def random_summary(number, rng, names=NAMES):
    players = rng.sample(names, rng.randint(3, 6))
    return summary(number, {name: rng.randrange(60) for name in players})


def random_group(games, rng):
    return Group([*memberships(), *(random_summary(number, rng) for number in range(games))])
