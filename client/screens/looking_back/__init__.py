"""Past games: replays, standings and the coach."""
