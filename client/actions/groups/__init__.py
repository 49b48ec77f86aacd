"""What a member can do with a group: between its rounds, or with no lobby at all."""
