"""The actions that show a group's seasons and manage their games. None of them needs a lobby.

To strike a game is to stop it from counting in its season.
"""

from dataclasses import dataclass

import trio

from client.actions.action import CannotDo, Choice
from client.actions.groups.evening import read_number
from client.actions.groups.kinds import (
    A_MEMBER,
    GroupCommand,
    GroupExit,
    GroupNeed,
    GroupPage,
    GroupSubmenu,
)
from client.groups.place import GroupPlace
from client.text import endings, rules, season
from client.text.language import N_, NP_, _, ngettext
from netcards import text
from netcards.groups.season import SeasonGame

_SECONDS_TO_TELL_THE_LOBBY = 2
_HAS_GAMES = GroupNeed(lambda place: place.season_games(), N_("This season has no game yet."))


@dataclass(frozen=True)
class ShowSeason(GroupPage):
    number: int | None = None
    """The season's number, counted from 1. None means the current season."""

    label = N_("Season")
    words = NP_("command", "standings, season")
    argument = N_("NUMBER")
    help = N_("Everyone's games and wins, and the share of opponents beaten.")
    json_name = "standings"

    @classmethod
    def read(cls, typed: str, place: GroupPlace) -> "ShowSeason":
        return cls(read_number(typed) if typed else None)

    def number_at(self, place: GroupPlace) -> int:
        """The number of the season to show. Raises `CannotDo` if the group has no such season."""
        last = place.kept.group.season
        if self.number is not None and not 1 <= self.number <= last:
            raise CannotDo(_("A season is a number from 1 to {last}.").format(last=last))
        return self.number or last

    def sentences(self, place: GroupPlace) -> list[str]:
        number = self.number_at(place)
        games = place.season_games(number)
        heading = season.heading(place.kept.key.name, number, games)
        return [heading, *season.standings(place.standings(number)), *season.doubts(games)]


@dataclass(frozen=True)
class ShowMember(GroupPage):
    name: str = ""
    """A member's name, or the start of it. If it is empty, this player is meant."""

    words = NP_("command", "member")
    argument = N_("NAME")
    help = N_("One member's season, with head-to-head.")

    @classmethod
    def read(cls, typed: str, place: GroupPlace) -> "ShowMember":
        return cls(typed)

    def sentences(self, place: GroupPlace) -> list[str]:
        wanted = text.fold(self.name or place.kept.name_of(place.kept.me))
        standings = place.standings()
        exact = [row for row in standings if text.fold(row.member.name) == wanted]
        found = exact or [row for row in standings if text.fold(row.member.name).startswith(wanted)]
        if not found:
            name = text.clean(self.name)[: text.NAME_LENGTH]
            raise CannotDo(_("No member is called “{name}”.").format(name=name))
        if not exact and len(found) > 1:
            names = rules.listed(row.member.name for row in found)
            raise CannotDo(_("Several names start that way: {names}.").format(names=names))
        row = found[0]
        trend = [season.trend(row)] if row.trend else []
        return [
            season.figures(row),
            season.details(row),
            *season.head_to_head(row, standings),
            *trend,
        ]


class ShowGames(GroupPage):
    label = N_("Games…")
    words = NP_("command", "games, history")
    help = N_("Each game of this season. One that should not count can be struck.")
    json_name = "games"
    needs = (_HAS_GAMES,)

    def sentences(self, place: GroupPlace) -> list[str]:
        games = enumerate(place.season_games(), start=1)
        return [f"{number}. {season.game_line(game, place.kept.group)}" for number, game in games]


class _Striking(GroupCommand):
    """Strikes a game from this season, or puts back one that is struck."""

    needs = (A_MEMBER, _HAS_GAMES)

    def question(self, place: GroupPlace) -> str:
        game = self.game_at(place)
        if game.struck_by:
            question = _("Put this game back in the season, for everyone?")
        else:
            question = _("Strike this game from the season? Everyone is shown that you did.")
        return season.game_line(game, place.kept.group) + " " + question

    async def perform(self, place: GroupPlace) -> str:
        game = self.game_at(place)
        await place.kept.strike(game.summary.game, is_struck=not game.struck_by)
        return _("The game counts again.") if game.struck_by else _("The game is struck.")

    def game_at(self, place: GroupPlace) -> SeasonGame:
        raise NotImplementedError


@dataclass(frozen=True)
class StrikeGame(_Striking):
    """Names the game by its id, which stays the same if the list of games changes."""

    id: bytes

    def game_at(self, place: GroupPlace) -> SeasonGame:
        return next(game for game in place.kept.games if game.summary.game == self.id)


@dataclass(frozen=True)
class Strike(_Striking):
    """Names the game by its number, as a person or a script does."""

    game: int
    """The game's number in the list of this season's games, counted from 1."""

    words = NP_("command", "strike")
    argument = N_("NUMBER")
    help = N_("Strikes that game from the season, for everyone. Once more puts it back.")
    json_name = "strike"

    @classmethod
    def read(cls, typed: str, place: GroupPlace) -> StrikeGame:
        # Turn the number into an id now, because the list can change while the player is being
        # asked whether they are sure.
        game = cls(read_number(typed)).game_at(place)
        return StrikeGame(id=game.summary.game)

    def game_at(self, place: GroupPlace) -> SeasonGame:
        games = place.season_games()
        if not 1 <= self.game <= len(games):
            raise CannotDo(_("A game is a number from 1 to {last}.").format(last=len(games)))
        return games[self.game - 1]


@dataclass(frozen=True)
class AddGames(GroupCommand):
    """Adds to the group some of this player's past games that were between its members."""

    games: tuple[bytes, ...] | None = None
    """The ids of the games to add. None means every game that can be added."""

    json_name = "add_games"
    needs = (A_MEMBER,)

    async def perform(self, place: GroupPlace) -> str:
        earlier = await place.kept.earlier_games()
        seatings = [
            seating
            for _game, seating in earlier
            if self.games is None or seating.game in self.games
        ]
        await place.kept.add_games(seatings)
        return ngettext("{count} game was added.", "{count} games were added.", len(seatings))


class AddEarlierGames(GroupSubmenu):
    label = N_("Add earlier games…")
    words = NP_("command", "add games")
    help = N_("Past games of yours in which everyone was a member of this group.")
    needs = AddGames.needs

    async def choices(self, place: GroupPlace) -> list[Choice]:
        earlier = await place.kept.earlier_games()
        if not earlier:
            raise CannotDo(_("You have no other finished game between members of this group."))
        choices = [
            Choice(
                f"{season.day(seating.played_at)} · {endings.scores(game.ending)}",
                AddGames((game.id,)),
            )
            for game, seating in earlier
            if game.ending
        ]
        return [Choice(_("All of them"), AddGames()), *choices] if len(choices) > 1 else choices


class NewSeason(GroupCommand):
    label = N_("Start a new season…")
    words = NP_("command", "new season")
    help = N_("Everyone starts again from no games. Earlier seasons stay readable.")
    json_name = "new_season"
    needs = (A_MEMBER, _HAS_GAMES)

    def question(self, place: GroupPlace) -> str:
        return _("End this season for the whole group, and start the next? It cannot be undone.")

    async def perform(self, place: GroupPlace) -> str:
        await place.kept.start_season()
        return _("Season {number} has begun.").format(number=place.kept.group.season)


class LeaveGroup(GroupExit):
    label = N_("Leave the group…")
    words = NP_("command", "leave group")
    help = N_("It goes from your main menu. Your games stay in its season.")
    json_name = "leave_group"
    needs = (A_MEMBER,)

    def question(self, place: GroupPlace) -> str:
        question = _("Leave {group}? Your games stay in its season, and you can join again.")
        return question.format(group=place.kept.key.name)

    async def perform(self, place: GroupPlace) -> str:
        await place.kept.leave()
        if place.visit:
            with trio.move_on_after(_SECONDS_TO_TELL_THE_LOBBY):
                await place.visit.wait_until_synced()
        return _("You have left {group}.").format(group=place.kept.key.name)
