"""The waiting room: the table before its game."""
