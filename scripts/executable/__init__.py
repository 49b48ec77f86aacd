"""The single executable, for someone who has no Python."""
