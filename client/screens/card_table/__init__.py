"""The card table itself, as a game, the guided hand, the coach and the waiting room all draw it."""
