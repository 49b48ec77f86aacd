"""Everything that a player can do, each defined once. The screen and the modes only present it."""
