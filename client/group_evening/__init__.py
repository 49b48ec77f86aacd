"""A group's evening, for every front: getting there, and going from round to round."""
