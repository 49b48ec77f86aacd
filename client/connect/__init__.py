"""Reaching a lobby, or running one, and taking a seat there."""
