"""The groups that meet at a lobby: letting members in, their rounds, and what is stored of them."""
