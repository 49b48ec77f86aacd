"""The tables: their waiting rooms, their games, and the bots that the lobby runs."""
