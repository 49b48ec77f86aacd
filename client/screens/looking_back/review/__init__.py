"""Going over a game with the coach: the analysis, luck against skill, and trying again."""
