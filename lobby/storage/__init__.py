"""The lobby's database, the bans that it holds, and backups of the lobby's data."""
