"""Everything that the client says or reads, in the player's language."""
