"""The events and commands of `--json` between a group's rounds.

The events are public. They may gain fields, but nothing that has been released may change.
"""

from typing import NoReturn

import trio

from client.actions.action import CannotDo
from client.actions.groups import evening, lists, seasons
from client.actions.groups.kinds import GroupAction, GroupCommand, GroupExit, visit_of
from client.evening import Front
from client.group_evening.front import Finish
from client.groups.place import GroupPlace
from client.groups.visit import Heard
from client.modes import json_events, json_input
from client.modes.groups import news
from client.modes.groups.front import LineGroupFront
from client.modes.json_events import emit
from client.modes.json_mode import JsonFront
from client.text import group_evening
from netcards.groups.season import SeasonGame, Standing
from netcards.io.tasks import background
from netcards.protocol.messages import Chat

_SECONDS_TO_RECONNECT = 5


class JsonGroupFront(LineGroupFront):
    def tables(self, place: GroupPlace | None = None, finish: Finish | None = None) -> Front:
        return JsonFront(finish) if finish else JsonFront()

    async def between_rounds(self, place: GroupPlace) -> GroupExit:
        key = place.kept.key
        for notice in place.user.take_notices():
            emit("notice", message=notice)
        emit("waiting", table=key.code if key.is_private else key.name, group=key.name)
        async with background() as nursery:
            nursery.start_soon(news.follow_chat, place, _report_heard)
            nursery.start_soon(_report_evening, place)
            while True:
                way_out = await self._next_command(place)
                if way_out:
                    return way_out
        raise AssertionError("the loop above ends only by returning")

    async def _next_command(self, place: GroupPlace) -> GroupExit | None:
        """Reads one line and carries it out. Returns the action only if it ends the wait."""
        line = await json_input.read_line()
        # With `--stay`, a script ends its evening by closing its input.
        if line is None and self.stays:
            return evening.Quit()
        if line is None:
            # The script still waits for its round. The end of its input becomes an error only
            # when it is asked for a card.
            await trio.sleep_forever()
        visit = visit_of(place)
        # A lobby that is only restarting is no reason to refuse a command.
        with trio.move_on_after(_SECONDS_TO_RECONNECT):
            await visit.changed.until(lambda: visit.is_online)
        if not line:
            return None
        try:
            return await _obey(json_input.read_command(line, lists.ACTIONS), place)
        except CannotDo as error:
            json_events.complain(error)
            return None


async def _obey(action: GroupAction, place: GroupPlace) -> GroupExit | None:
    action.check(place)
    match action:
        case seasons.ShowSeason():
            number = action.number_at(place)
            rows = [_detailed_standing_fields(row, place) for row in place.standings(number)]
            emit("standings", group=place.kept.key.name, season=number, rows=rows)
        case seasons.ShowGames():
            emit("games", games=[_game_fields(game, place) for game in place.season_games()])
        case GroupCommand():
            sentence = await action.do(place)
            if sentence:
                emit("notice", message=sentence)
    return action if isinstance(action, GroupExit) else None


def _report_heard(message: Heard) -> None:
    """Writes `chat` or `notice`.

    Chat with an `age` was said before this client arrived, and is not written.
    """
    if not isinstance(message, Chat):
        emit("notice", message=group_evening.heard(message))
    elif not message.age:
        emit("chat", name=message.name, text=message.text)


async def _report_evening(place: GroupPlace) -> NoReturn:
    reported = None
    while True:
        fields = _evening_fields(place)
        if fields != reported:
            emit("evening", **fields)
            reported = fields
        await place.kept.changed.wait()


def _evening_fields(place: GroupPlace) -> dict[str, object]:
    state = place.evening
    assert state is not None
    tables = state.round.tables if state.round else ()
    return {
        "name": place.kept.name_of(place.kept.me),
        "online": visit_of(place).is_online,
        "present": [
            {"name": person.name, "sits_out": person.sits_out, "playing": person.is_playing}
            for person in state.present
        ],
        "round": state.round.number if state.round else 0,
        "tables": [
            {
                "players": [place.kept.name_of(member) for member in table.members],
                "hands": table.hands_scored,
                "totals": table.totals,
                "over": table.is_over,
            }
            for table in tables
        ],
        "tally": [standing_fields(row) for row in place.tally()],
        "other_lobby": str(place.other_lobby.address) if place.other_lobby else None,
    }


def standing_fields(row: Standing) -> dict[str, object]:
    return {
        "name": row.member.name,
        "games": row.games,
        "wins": row.wins,
        "beaten": row.share_beaten,
    }


def _detailed_standing_fields(row: Standing, place: GroupPlace) -> dict[str, object]:
    against = {place.kept.name_of(other): vars(record) for other, record in row.against.items()}
    return standing_fields(row) | {
        "points_a_hand": row.points_a_hand,
        "moons": row.moons,
        "trend": row.trend,
        "against": against,
    }


def _game_fields(game: SeasonGame, place: GroupPlace) -> dict[str, object]:
    seats = game.summary.seats
    return {
        "played_at": game.summary.played_at,
        "players": [seat.member and place.kept.name_of(seat.member) for seat in seats],
        "totals": [seat.total for seat in seats],
        "struck_by": game.struck_by and place.kept.name_of(game.struck_by),
        "disputed": game.is_disputed,
        "no_record": game.lacks_my_record,
    }
