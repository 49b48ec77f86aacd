"""The screen of a game under way."""
