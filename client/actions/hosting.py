"""The commands of the "My lobby" page, for a player whose client hosts the lobby.

Only their names and help are here. The screen and `--plain` each carry them out.
"""

from client.actions.action import Action
from client.text.language import N_, NP_

HostAction = Action[None]


class Disconnect(HostAction):
    label = N_("Disconnect")
    words = NP_("command", "disconnect")
    argument = N_("NAME")
    help = N_("They can come back.")


class Ban(HostAction):
    label = N_("Ban")
    words = NP_("command", "ban")
    argument = N_("NAME")
    help = N_("Refuses every connection from their address.")


class Unban(HostAction):
    words = NP_("command", "unban")
    argument = N_("ADDRESS")
    help = N_("Let someone back in.")


class CloseTable(HostAction):
    words = NP_("command", "close")
    argument = N_("NAME")
    help = N_("Close a table.")


class Announce(HostAction):
    label = N_("Announce…")
    words = NP_("command", "announce")
    argument = N_("TEXT")
    help = N_("One line of chat, at every table.")


class BackUp(HostAction):
    label = N_("Back up")
    words = NP_("command", "backup")
    help = N_("A copy of the lobby, with its unfinished games.")


ACTIONS: tuple[type[HostAction], ...] = (Disconnect, Ban, Unban, CloseTable, Announce, BackUp)
