"""How things look. Styles set their backgrounds too, so dark and light terminals look alike."""

from enum import IntEnum
from functools import cache

from netcards.cards import Suit


class Colours(IntEnum):
    """How many colours a terminal can show. The value indexes the tuples of styles below."""

    MANY = 0
    FEW = 1
    """Eight colours. The Linux console has no bright backgrounds, and shows bold black as grey."""
    NONE = 2


_FELT = "bg:#005f00"
_PANEL = "bg:#262626"
_BAR = "bg:#121212"
_ON_BLACK = "bg:ansiblack"
_ON_BLUE = "bg:ansiblue"

# The named styles. "felt" is the table, "bar" the title and key bars, "panel" a dialog, and "lit"
# whatever is highlighted, such as the row under the cursor.
_LOOKS = {
    "felt": (f"{_FELT} #eeeeee", f"{_ON_BLACK} ansigray", ""),
    "felt.soft": (f"{_FELT} #afd7af", f"{_ON_BLACK} ansigreen", ""),
    "felt.strong": (f"{_FELT} #ffffff bold", f"{_ON_BLACK} ansigray bold", "bold"),
    "felt.news": (f"{_FELT} #ffff87 bold", f"{_ON_BLACK} ansiyellow bold", "bold"),
    "felt.heart": (f"{_FELT} #ffafaf bold", f"{_ON_BLACK} ansired bold", "bold"),
    "felt.line": (f"{_FELT} #008700", f"{_ON_BLACK} ansigreen", ""),
    "bar": (f"{_BAR} #d0d0d0", f"{_ON_BLUE} ansigray", "reverse"),
    "bar.key": (f"{_BAR} #ffd75f bold", f"{_ON_BLUE} ansiyellow bold", "reverse bold"),
    "panel": (f"{_PANEL} #eeeeee", f"{_ON_BLACK} ansigray", ""),
    "panel.soft": (f"{_PANEL} #b2b2b2", f"{_ON_BLACK} ansicyan", ""),
    "panel.strong": (f"{_PANEL} #ffd75f bold", f"{_ON_BLACK} ansiyellow bold", "bold"),
    "panel.good": (f"{_PANEL} #87ff87 bold", f"{_ON_BLACK} ansigreen bold", "bold"),
    "panel.alarm": (f"{_PANEL} #ff8787 bold", f"{_ON_BLACK} ansired bold", "bold"),
    "lit": ("bg:#ffd75f #000000 bold", "bg:ansicyan ansiblack", "reverse bold"),
    "alarm": ("bg:#af0000 #ffffff bold", "bg:ansired ansigray bold", "reverse bold"),
}
_BRIGHT_INKS = ("#000000 bold", "#d70000 bold", "#008700 bold", "#0000d7 bold")
# The styles of a card: "face" is ordinary, "dim" cannot be played, and "chosen" is picked or wins
# the trick. Each row is the background, the border, and the black, red, green and blue suits.
_FACES = {
    "face": (
        ("bg:#ffffff", "#6c6c6c", *_BRIGHT_INKS),
        ("bg:ansigray", "ansiblack", "ansiblack", "ansired", "ansimagenta", "ansiblue"),
        ("bold", "", "", "", "", ""),
    ),
    "dim": (
        ("bg:#9e9e9e", "#6c6c6c", "#000000", "#870000", "#005f00", "#0000d7"),
        (_ON_BLACK, "ansigray", "ansigray", "ansired bold", "ansimagenta bold", "ansicyan"),
        ("", "", "", "", "", ""),
    ),
    "chosen": (
        ("bg:#ffff87", "#6c6c6c", *_BRIGHT_INKS),
        ("bg:ansicyan", "ansiblack", "ansiblack", "ansired", "ansimagenta", "ansiblue"),
        ("reverse", "", "", "", "", ""),
    ),
}


@cache
def styles(colours: Colours, *, four_colours: bool) -> dict[str, str]:
    """The prompt_toolkit style for each name. With `four_colours`, each suit has its own colour."""
    looks = {name: columns[colours] for name, columns in _LOOKS.items()}
    for face, columns in _FACES.items():
        paper, edge, black, red, green, blue = columns[colours]
        looks[face] = f"{paper} {edge}"
        inks = (green, blue, red, black) if four_colours else (black, red, red, black)
        for suit, ink in zip(Suit, inks, strict=True):
            looks[f"{face}.{suit.name}"] = f"{paper} {ink}"
    return looks
