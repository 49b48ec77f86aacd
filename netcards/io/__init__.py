"""Network and disk code for the client and the lobby.

The rest of `netcards` does no I/O, apart from reading data that is shipped with it.
"""
