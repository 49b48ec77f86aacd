"""A group's evening, for every interface: getting there, and going from round to round."""
