"""An evening at a lobby: finding it, choosing among its tables, and sitting down at one.

Its host uses these screens too, and so does a player who is alone against bots.
"""
