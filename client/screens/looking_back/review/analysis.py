"""The names that the standings still use."""

from client.review import Review as GameAnalysis
from client.screens.looking_back.review.progress import finish

__all__ = ["GameAnalysis", "finish"]
