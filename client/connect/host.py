"""The types of a host's powers. Apart from `embedded`, no part of the client knows the lobby.

Import this only for type checking, so that a client which only joins does not load the lobby.
"""

from lobby.host import Host, Person, TableSummary

__all__ = ["Host", "Person", "TableSummary"]
