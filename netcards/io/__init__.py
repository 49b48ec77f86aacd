"""The only part of `netcards` that does I/O: network and disk code for the client and the lobby."""
