"""The state that a group's actions and screens work on: the group, and its evening if any."""

from dataclasses import dataclass

from client.connect import invitation
from client.connect.lobby import LobbyAccess
from client.groups.finding import FoundLobby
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
    """This player's copy of the group."""
    lobby: LobbyAccess | None = None
    visit: Visit | None = None
    """The connection to the lobby. None while the season is only being read, with no lobby."""
    other_lobby: FoundLobby | None = None
    """Another lobby at which the same group is meeting, if two members are hosting at once."""

    @property
    def evening(self) -> Evening | None:
        return self.visit.evening if self.visit else None

    def heard(self) -> list[Heard]:
        """The evening's recent chat and notices, without the chat of muted people."""
        return list(filter(self.is_heard, self.visit.heard)) if self.visit else []

    def is_heard(self, message: Heard) -> bool:
        """False for chat from someone whom this player has muted."""
        return not (isinstance(message, Chat) and message.name in self.user.mutes)

    def season_games(self, number: int | None = None) -> list[SeasonGame]:
        """The games of the season with this number. By default, of the current season."""
        return self.kept.season(number or self.kept.group.season).games

    def standings(self, number: int | None = None) -> list[Standing]:
        return self.kept.season(number or self.kept.group.season).standings

    def tally(self) -> list[Standing]:
        """The standings for this evening alone, across all its tables, with most wins first."""
        evening = self.evening
        if evening is None or evening.round is None:
            return []
        # A game's `played_at` is the time at which its round started.
        span = range(evening.began_at, evening.round.started_at + 1)
        games = (game for game in self.kept.games if game.summary.played_at in span)
        rows = (row for row in season.standings(self.kept.group, games) if row.games)
        return sorted(rows, key=lambda row: (-row.wins, -(row.share_beaten or 0)))

    def command(self) -> str:
        """What a newcomer types to join."""
        assert self.lobby is not None
        key = self.kept.key
        line = invitation.write_for_group(
            self.lobby.for_friends, key.code if key.is_private else key.name
        )
        return line + (" --password " + _("PASSWORD") if self.lobby.connector.password else "")
