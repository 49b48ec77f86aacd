"""What a new table starts from, and the request that opens it."""

from client.options import Options
from client.storage.profile import Profile
from client.user import User
from netcards.hearts import Rules
from netcards.protocol.charter import TableOptions
from netcards.protocol.messages import Listed, SeatRequest, Setup


def usual_rules(
    flags: Options, saved: Profile, tables: tuple[Listed, ...]
) -> tuple[Rules, TableOptions]:
    """The rules and options that a new table has, until the player changes them.

    The player's flags come first. Next comes the first of the lobby's `tables`, since the
    player most likely wants the same game. Last comes what the player chose the time before.
    """
    if tables and not flags.rules:
        return tables[0].rules, flags.table_options or tables[0].options
    saved_options = TableOptions(saved.hints, saved.clock, saved.all_tricks)
    return flags.rules or saved.rules, flags.table_options or saved_options


def request(
    user: User, rules: Rules, options: TableOptions, *, bots: int, name: str | None, private: bool
) -> SeatRequest:
    """The request that opens a new table.

    It leaves the player a seat, however many bots are asked for.
    """
    levels = (user.profile.bot_level,) * min(bots, rules.players - 1)
    setup = Setup(rules, levels, private, options)
    # The lobby names a private room, by giving it a code.
    return SeatRequest(None if private else name, setup, must_be_new=True)
