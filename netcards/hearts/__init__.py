"""The rules of Hearts. Seats are numbered clockwise from 0, and hands from 1."""

from netcards.hearts.board import Board, Trick
from netcards.hearts.hand import Hand
from netcards.hearts.illegal import IllegalMove, Reason
from netcards.hearts.rules import Direction, Rules
from netcards.hearts.view import View

__all__ = ["Board", "Direction", "Hand", "IllegalMove", "Reason", "Rules", "Trick", "View"]
