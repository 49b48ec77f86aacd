"""A game as a function of its signed log, and a player as a state machine. None of it does I/O."""
