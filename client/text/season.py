"""A group's season in words, for reading aloud and for pasting into a chat."""

import datetime
from collections.abc import Sequence

from client.text import rules
from client.text.language import _, ngettext, pgettext
from netcards.groups.group import Group
from netcards.groups.season import GAMES_TO_BE_RANKED, SeasonGame, Standing


def day(moment: int) -> str:
    """The date of a Unix time, as in "3 March". The year is added if it is not this year."""
    date = datetime.date.fromtimestamp(moment)
    months = _(
        "January February March April May June July August September October November December"
    ).split()
    number = pgettext("day of the month", "1") if date.day == 1 else str(date.day)
    is_this_year = date.year == datetime.date.today().year
    form = _("{day} {month}") if is_this_year else _("{day} {month} {year}")
    return form.format(day=number, month=months[date.month - 1], year=date.year)


def percent(share: float | None) -> str:
    return "-" if share is None else _("{percent}%").format(percent=round(100 * share))


def games_count(count: int) -> str:
    return ngettext("{count} game", "{count} games", count)


def heading(group_name: str, number: int, games: Sequence[SeasonGame]) -> str:
    counted = games_count(sum(game.counts for game in games))
    return _("{group}, season {number}: {games}").format(
        group=group_name, number=number, games=counted
    )


def few_games() -> str:
    return _("Fewer than {count} games").format(count=GAMES_TO_BE_RANKED)


def places(table: Sequence[Standing]) -> list[int]:
    """The rank of each row, from 1. Members who beat the same share of opponents share a rank."""
    shares = [row.share_beaten for row in table]
    return [shares.index(share) + 1 for share in shares]


def standings(table: Sequence[Standing]) -> list[str]:
    """One line each, with no columns, so that it reads well in any font and aloud."""
    ranked = [row for row in table if row.is_ranked]
    others = [row for row in table if row.games and not row.is_ranked]
    lines = [f"{place}. {figures(row)}" for place, row in zip(places(ranked), ranked, strict=True)]
    if ranked and others:
        lines.append(_("{heading}:").format(heading=few_games()))
    return [*lines, *map(figures, others)]


def figures(row: Standing) -> str:
    parts = [games_count(row.games), ngettext("{count} win", "{count} wins", row.wins)]
    if row.share_beaten is not None:
        parts.insert(0, _("{share} of opponents beaten").format(share=percent(row.share_beaten)))
    return _("{name}: {figures}").format(name=row.member.name, figures=", ".join(parts))


def doubts(games: Sequence[SeasonGame]) -> list[str]:
    """Warnings to go under the standings, on games that are struck, disputed or lack a record.

    A *struck* game is one that a member has removed from the season.
    """
    struck = sum(game.struck_by is not None for game in games)
    disputed = sum(game.is_disputed for game in games)
    unrecorded = sum(game.lacks_my_record for game in games)
    sentences = {
        ngettext("{count} game was struck.", "{count} games were struck.", struck): struck,
        ngettext("{count} game is disputed.", "{count} games are disputed.", disputed): disputed,
        ngettext(
            "{count} game names you, and has no record here.",
            "{count} games name you, and have no record here.",
            unrecorded,
        ): unrecorded,
    }
    return [sentence for sentence, count in sentences.items() if count]


def details(row: Standing) -> str:
    points = "-" if row.points_a_hand is None else rules.decimal(row.points_a_hand)
    return _("Points a hand: {points}. Moons: {moons}.").format(points=points, moons=row.moons)


def head_to_head(row: Standing, table: Sequence[Standing]) -> list[str]:
    sentence = _("Against {name}: {ahead} ahead, {level} level, {behind} behind.")
    return [
        sentence.format(name=other.member.name, **vars(row.against[other.member.id]))
        for other in table
        if other.member.id in row.against
    ]


def trend(row: Standing) -> str:
    """The member's chart of recent games as a sentence, for someone who cannot see the chart."""
    shares = ", ".join(map(percent, row.trend[-10:]))
    return _("Opponents beaten, after each of the latest games: {shares}.").format(shares=shares)


def scores(game: SeasonGame, group: Group) -> str:
    seats = sorted(game.summary.seats, key=lambda seat: seat.total)
    return ", ".join(f"{seat_name(seat.member, group)} {seat.total}" for seat in seats)


def seat_name(member: bytes | None, group: Group) -> str:
    """The name of the member with this id. None stands for a bot, and an unknown id gives "?"."""
    if member is None:
        return _("bot")
    return group.members[member].name if member in group.members else "?"


def marks(game: SeasonGame, group: Group) -> list[str]:
    """A sentence for each doubt about a game: it is struck, is disputed, or lacks a record here."""
    sentences = []
    if game.struck_by:
        sentences.append(_("Struck by {name}.").format(name=seat_name(game.struck_by, group)))
    if game.is_disputed and game.is_mine:
        sentences.append(_("Disputed: another member has another result. Your own record counts."))
    elif game.is_disputed:
        sentences.append(_("Disputed: members have different results, so it does not count."))
    if game.lacks_my_record:
        sentences.append(_("It names you, and you have no record of it here."))
    return sentences


def short_mark(game: SeasonGame) -> str:
    if game.struck_by:
        return _("struck")
    if game.is_disputed:
        return _("disputed")
    return _("no record") if game.lacks_my_record else ""


def game_line(game: SeasonGame, group: Group) -> str:
    line = _("{day}: {scores}.").format(day=day(game.summary.played_at), scores=scores(game, group))
    return " ".join([line, *marks(game, group)])
