"""A member's side of a group: their copy of it, finding it at a lobby, and an evening there."""
