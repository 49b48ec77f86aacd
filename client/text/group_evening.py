"""What is going on at a group's evening, in words."""

from collections.abc import Sequence

from client.text import group_problems, narration, rules, season
from client.text.language import _, ngettext
from netcards.groups import draw, rounds
from netcards.groups.facts import UsualRules
from netcards.groups.group import Group
from netcards.groups.messages import Evening, GroupRefused, Present, Round, RoundTable
from netcards.player.snapshot import Remark
from netcards.protocol.messages import Chat, Refused


def activity_label(person: Present) -> str:
    """A word or two to go beside a member's name. Empty if they are just waiting for a round."""
    if person.is_playing:
        return _("playing")
    return _("sitting out") if person.sits_out else ""


def who(evening: Evening) -> str:
    people = (
        f"{person.name} ({activity_label(person)})" if activity_label(person) else person.name
        for person in evening.present
    )
    return _("Here: {names}.").format(names=rules.listed(people))


def next_round(evening: Evening, usual: UsualRules) -> str:
    """What starting a round would do."""
    count = sum(not person.sits_out for person in evening.present)
    if evening.is_playing:
        return _("A round is being played. The next can start once it ends.")
    if not count:
        return _("Everyone is sitting out, so there is nobody to seat.")
    sizes = draw.table_sizes(count)
    hands = rounds.hands_in_round(usual, count)
    if len(sizes) > 1:
        return _("Next round: tables of {sizes}, for {hands}.").format(
            sizes=rules.listed(map(str, sizes)),
            hands=ngettext("{count} hand", "{count} hands", hands),
        )
    people = ngettext("{count} person", "{count} people", count)
    bots = rounds.rules_for(usual, count, hands).players - count
    if bots:
        people = rules.listed([people, ngettext("{count} bot", "{count} bots", bots)])
    return _("Next game: {people}.").format(people=people)


def usual_rules(usual: UsualRules) -> str:
    parts = [rules.summary(usual.rules, with_size=False), narration.table_options(usual.options)]
    return " · ".join(filter(None, parts))


def table_state(this_round: Round, number: int, table: RoundTable) -> str:
    if table.is_over:
        state = _("finished")
    elif table.game is None:
        state = _("waiting")
    elif this_round.hands:
        hand = table.hands_scored + 1
        state = _("hand {number} of {count}").format(number=hand, count=this_round.hands)
    else:
        state = _("hand {number}").format(number=table.hands_scored + 1)
    return _("Table {number}, {state}").format(number=number, state=state)


def table_scores(table: RoundTable, group: Group) -> list[str]:
    names = [season.seat_name(member, group) for member in table.members]
    if not table.hands_scored:
        return names
    return [f"{name} {total}" for name, total in zip(names, table.totals, strict=False)]


def tables(this_round: Round | None, group: Group) -> list[str]:
    if this_round is None:
        return []
    return [
        _("{table}: {scores}.").format(
            table=table_state(this_round, number, table),
            scores=", ".join(table_scores(table, group)),
        )
        for number, table in enumerate(this_round.tables, start=1)
    ]


def heard(message: Chat | Refused | GroupRefused) -> str:
    """A chat message or a refusal from the lobby, as a line to show."""
    if isinstance(message, GroupRefused):
        return group_problems.refusal(message.why)
    # A remark's time does not affect its words, so any time will do.
    return narration.remark(Remark(message, 0))


def hosting(host: str, address: object, names: Sequence[str]) -> str:
    """Where a group is meeting, for someone who is not there.

    `host` is the host's name. If it is empty, the lobby is named by its address. `names` are the
    members who are there.
    """
    if host:
        where = _("{name} is hosting.").format(name=host)
    else:
        where = _("The lobby at {address} is open.").format(address=address)
    if not names:
        return where
    return where + " " + _("There: {names}.").format(names=rules.listed(names))


def also_meeting(where: str) -> str:
    return _("This group is meeting at another lobby too.") + " " + where
