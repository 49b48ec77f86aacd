"""What a group's actions and screens look at: the group, and its evening if this is one."""

from dataclasses import dataclass

from client.connect import invitation
from client.connect.lobby import LobbyAccess
from client.groups.finding import Hosted
from client.groups.kept import KeptGroup
from client.groups.visit import Heard, Visit
from client.text.language import _
from client.user import User
from netcards.groups import season
from netcards.groups.messages import Evening
from netcards.groups.season import SeasonGame, Standing
from netcards.protocol.messages import Chat


@dataclass
class GroupPlace:
    user: User
    kept: KeptGroup
    lobby: LobbyAccess | None = None
    visit: Visit | None = None
    """None while the season is only being read, with no lobby."""
    other_lobby: Hosted | None = None
    """Where the same group is meeting too."""

    @property
    def evening(self) -> Evening | None:
        return self.visit.evening if self.visit else None

    def heard(self) -> list[Heard]:
        return list(filter(self.is_heard, self.visit.heard)) if self.visit else []

    def is_heard(self, message: Heard) -> bool:
        return not (isinstance(message, Chat) and message.name in self.user.mutes)

    def season_games(self, number: int | None = None) -> list[SeasonGame]:
        return self.kept.season(number or self.kept.group.season).games

    def standings(self, number: int | None = None) -> list[Standing]:
        return self.kept.season(number or self.kept.group.season).standings

    def tally(self) -> list[Standing]:
        """This evening's games, across all its tables: most wins first."""
        evening = self.evening
        if evening is None or evening.round is None:
            return []
        span = range(evening.began_at, evening.round.started_at + 1)
        games = (game for game in self.kept.games if game.summary.played_at in span)
        rows = (row for row in season.standings(self.kept.group, games) if row.games)
        return sorted(rows, key=lambda row: (-row.wins, -(row.beaten or 0)))

    def command(self) -> str:
        """What a newcomer types to join."""
        assert self.lobby is not None
        key = self.kept.key
        line = invitation.write_for_group(
            self.lobby.for_friends, key.code if key.is_private else key.name
        )
        return line + (" --password " + _("PASSWORD") if self.lobby.connector.password else "")
