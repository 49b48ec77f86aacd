"""A game as anyone can work it out from its signed log."""
