"""A group on the screen: the wait between rounds, and the season."""
