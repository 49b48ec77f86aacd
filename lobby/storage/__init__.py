"""The lobby's database."""
