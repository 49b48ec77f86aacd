"""What `--json` and `--autoplay` share: nobody is there to be asked where to go next."""

from client.actions.action import Choice
from client.connect.lobby import LobbyAccess
from client.evening import NextSeat
from client.text.problems import Problem


class UnattendedFront:
    """The parts of a front that would ask a person. Each gives up or raises instead."""

    can_ask = False

    async def choose_table(self, lobby: LobbyAccess) -> NextSeat | None:
        return None

    async def follow_moved_game(self, invitation: str) -> LobbyAccess | None:
        return None

    async def offer(self, sentence: str, choices: list[Choice]) -> Choice | None:
        raise Problem(sentence)
