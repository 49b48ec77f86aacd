"""The rules of Hearts. Seats are 0 to 3 clockwise, and hands are numbered from 1."""

from netcards.hearts.board import Board, Trick
from netcards.hearts.hand import Hand
from netcards.hearts.illegal import IllegalMove, Reason
from netcards.hearts.rules import Direction, Rules
from netcards.hearts.view import View

__all__ = ["Board", "Direction", "Hand", "IllegalMove", "Reason", "Rules", "Trick", "View"]
