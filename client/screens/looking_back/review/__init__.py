"""Going over a game with the coach: the wait, luck against skill, and trying again."""
