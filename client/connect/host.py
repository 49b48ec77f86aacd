"""The lobby's types that the client needs in order to annotate a host's commands.

Only this module and `embedded` import from the `lobby` package. Import it only for type checking,
so that a client which only joins does not load the lobby.
"""

from lobby.host import Host, Person, TableSummary

__all__ = ["Host", "Person", "TableSummary"]
