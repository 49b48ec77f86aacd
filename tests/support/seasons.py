"""Made-up groups and games, for the tests and the benchmark."""

from netcards import codec
from netcards.groups import messages
from netcards.groups.facts import (
    GameSummary,
    Membership,
    SeasonStart,
    SeatResult,
    Strike,
    UsualRules,
)
from netcards.groups.group import Group
from netcards.groups.keys import GroupKey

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


def sample_frames():
    """One of each message that has fields, to be damaged."""
    ann = member_id("Ann")
    key = GroupKey("Café", bytes(32))
    game = summary(1, {"Ann": 0, "Bob": 13, "bot": 0, "Chloé": 13}, partners=True)
    facts = (*memberships(NAMES[:3]), game, Strike(game.game, 0, ann))
    table = messages.RoundTable("123-456-789", (ann,), bytes(32), 1, (0, 13, 13))
    this_round = messages.Round(1, FIRST_EVENING, 1, 4, (table,))
    said = [
        messages.Facts(facts, is_last=True),
        messages.Facts((game,), is_last=False),
        messages.Facts((UsualRules(0), SeasonStart(2, FIRST_EVENING)), is_last=True),
        messages.Have((ann,), is_last=True),
        messages.AskByName(key),
        messages.AskByGame(bytes(32), bytes(32), bytes(64), key),
        messages.AskByCode(123, bytes(33)),
        messages.Prove(bytes(32), bytes(32)),
        messages.Register(key),
        messages.Attend(ann, "Zoé", left_table="123-456-789"),
        messages.StartRound("easy"),
        messages.GroupList(("Café",), (bytes(16),), has_public_tables=True),
        messages.Introduction(key),
        messages.CodeShare(bytes(33), bytes(32)),
        messages.Evening(FIRST_EVENING, (messages.Present(ann, "Zoé"),), this_round, "Bob"),
    ]
    return [codec.encode(message) for message in said]
