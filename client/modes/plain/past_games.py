"""The list of past games, and the standings drawn from them."""

from collections.abc import Iterator, Sequence
from statistics import fmean

import trio

from client import review, standings
from client.output import say
from client.standings import Company, Standing
from client.storage import endings
from client.storage.archive import Saved
from client.storage.endings import StoredGame
from client.storage.summary import Summary
from client.text import narration, problems, reviewing, rules
from client.text.cards import spoken_list
from client.text.language import _, ngettext
from client.text.standings import outcome, unproved_games_note
from client.user import User
from netcards.bots.coach import Report
from netcards.io.disk import StorageError


async def stored_games(user: User) -> list[StoredGame]:
    """The player's games, latest first. It prints a line about each file that cannot be read."""
    survey = await trio.to_thread.run_sync(endings.survey, user.folder)
    for error in survey.errors:
        say(problems.describe(error))
    return survey.games


def describe(number: int, stored: StoredGame) -> str:
    game = stored.summary
    return _("Game {number}, {outcome}, {date}, {hands}: {scores}.").format(
        number=number,
        outcome=outcome(stored),
        date=f"{game.last_advanced_at:%Y-%m-%d %H:%M}",
        hands=ngettext("{count} hand", "{count} hands", game.hands_scored),
        scores=narration.by_side(game.rules, game.names, game.totals),
    )


async def say_standings(user: User) -> None:
    saved = [Saved(game.record, game.summary) for game in await stored_games(user)]
    my_games = standings.my_games(saved, user.name)
    if not my_games:
        say(_("You have not played a game yet."))
        return
    games = standings.joined(copy.summary for copy in my_games)
    for size in sorted({game.rules.players for game in games}):
        say(*_standings_at_size([game for game in games if game.rules.players == size], size))
    reports = await trio.to_thread.run_sync(_stored_coach_reports, my_games)
    judged_moves = sum(len(report.verdicts) for report in reports)
    if judged_moves:
        mistakes = sum(len(report.mistakes) for report in reports)
        sentence = _(
            "In the games that the coach has gone over, it faults {percent}% of your choices."
        )
        say(sentence.format(percent=round(100 * mistakes / judged_moves)))
    habit = reviewing.habit_over_games(reports, spoken_list)
    if habit:
        say(habit)


def _standings_at_size(games: Sequence[Summary], size: int) -> Iterator[str]:
    """The standings for games of `size` players: first with friends, then against bots."""
    with_friends = [game for game in games if standings.company(game) is Company.FRIENDS]
    against_bots = [game for game in games if standings.company(game) is Company.BOTS]
    if with_friends:
        yield _("With friends, {size}:").format(size=rules.size(size))
        yield from map(_standing_sentence, standings.table(with_friends))
    if against_bots:
        yield _("Against bots, {size}:").format(size=rules.size(size))
        yield _standing_sentence(standings.mine(against_bots))


def _standing_sentence(person: Standing) -> str:
    figures = [
        ngettext("{count} win", "{count} wins", person.wins),
        ngettext("{count} game", "{count} games", person.games),
    ]
    if person.places:
        figures.append(_("average place {place}").format(place=rules.decimal(fmean(person.places))))
    if person.points:
        figures.append(
            _("{points} points a hand").format(points=rules.decimal(fmean(person.points)))
        )
    if person.moons:
        figures.append(ngettext("{count} moon", "{count} moons", person.moons))
    if person.left_early:
        figures.append(_("{count} left early").format(count=person.left_early))
    if person.games_from_unproved_scores:
        figures.append(unproved_games_note(person))
    if person.behind_me or person.ahead_of_me:
        record = _("{behind} behind you and {ahead} ahead")
        figures.append(record.format(behind=person.behind_me, ahead=person.ahead_of_me))
    name = _("{name} (you)").format(name=person.name) if person.is_me else person.name
    return _("{name}: {text}").format(name=name, text=", ".join(figures)) + "."


def _stored_coach_reports(games: Sequence[Saved]) -> list[Report]:
    """The reports on those games that the coach has already gone over.

    A report that cannot be read is left out silently. The `coach` command reports that problem when
    it is asked about that game.
    """
    reports = []
    for path, game in games:
        try:
            reports.append(review.saved_report(path, game))
        except StorageError:
            continue
    return [report for report in reports if report.luck]
