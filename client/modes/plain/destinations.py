"""Asking which lobby to go to."""

from client.actions import leaving, main_menu, room
from client.actions.action import CannotDo
from client.connect import going_back, invitation
from client.connect.invitation import Invitation
from client.modes import find
from client.modes.journey import Journey
from client.modes.plain import words
from client.output import say
from client.storage.endings import StoredGame
from client.text import rules
from client.text.language import _
from client.user import User
from netcards.io import discovery
from netcards.io.address import EVERYWHERE, Address


async def choose_lobby(user: User, typed: str) -> Invitation | None:
    """Asks until the player gives an address, starting with `typed`. None if they give up."""
    known = [] if typed else await _say_known_lobbies(user)
    question = _("Type the address that their lobby shows.")
    if known:
        question = _("Type one of those numbers, or the address that their lobby shows.")
    table = None
    while True:
        line = typed or await words.ask(question)
        typed = ""
        if not line or words.find([leaving.Quit, leaving.MainMenu], line):
            return None
        number = words.number_in(line, len(known))
        if number:
            return Invitation(known[number - 1], table)
        with words.explaining_bad_input():
            address, named_table = invitation.read(line)
            # If only a room's code was typed, remember it and ask for the address again.
            table = named_table or table
            if address:
                return Invitation(address, table)


async def journey_back_to(user: User, game: StoredGame, typed: str) -> Journey | None:
    """The journey to the lobby where the game was last played, unless `typed` names another.

    If that lobby is not known, the player is asked. None if they give no answer.
    """
    last_lobby = going_back.where(user, game)
    if last_lobby == "solo":
        return Journey()
    if typed or last_lobby is None:
        return await ask_where(typed, with_bots=False)
    return (
        Journey(address=last_lobby) if isinstance(last_lobby, Address) else Journey(host=EVERYWHERE)
    )


async def ask_where(typed: str, *, with_bots: bool) -> Journey | None:
    """Reads where to play from `typed`, or else asks. `with_bots` allows the answer "bots"."""
    if with_bots:
        question = _("Where? Type bots, or host, or the address of a friend's lobby.")
    else:
        question = _("Where? Type host, or the address of a friend's lobby.")
    line = typed or await words.ask(question)
    if not line:
        return None
    if words.find([main_menu.Host], line):
        return Journey(host=EVERYWHERE)
    if with_bots and words.find([room.StartWithBots], line):
        return Journey()
    address, table = invitation.read(line)
    if address is None:
        raise CannotDo(_("That is a room's code: the lobby's address is needed."))
    return Journey(address=address, table=table)


async def _say_known_lobbies(user: User) -> list[Address]:
    """Prints a numbered list of the lobbies on this network, and then of those visited lately.

    Returns their addresses in the same order.
    """
    nearby = await find.nearby_lobbies() if discovery.is_enabled() else ()
    described = {lobby.address: _describe(lobby) for lobby in nearby}
    for address in user.recent_lobbies:
        described.setdefault(address, f"{address}, " + _("visited lately"))
    for number, description in enumerate(described.values(), start=1):
        say(f"{number}. {description}.")
    return list(described)


def _describe(lobby: discovery.Nearby) -> str:
    parts = [lobby.host, str(lobby.address)]
    if lobby.has_password:
        parts.append(_("needs a password"))
    if lobby.waiting:
        parts.append(_("waiting: {names}").format(names=rules.listed(lobby.waiting)))
    return ", ".join(part for part in parts if part)
