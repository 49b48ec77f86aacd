"""How things look. Every colour is set, so dark and light terminals show the same table."""

from netcards.cards import Suit

_FELT, _PANEL, _BAR = "bg:#005f00", "bg:#262626", "bg:#121212"

# Each look: in colour, and with NO_COLOR.
_LOOKS = {
    "felt": (f"{_FELT} #eeeeee", ""),
    "felt.soft": (f"{_FELT} #afd7af", ""),
    "felt.strong": (f"{_FELT} #ffffff bold", "bold"),
    "felt.news": (f"{_FELT} #ffff87 bold", "bold"),
    "felt.line": (f"{_FELT} #008700", ""),
    "bar": (f"{_BAR} #d0d0d0", "reverse"),
    "bar.key": (f"{_BAR} #ffd75f bold", "reverse bold"),
    "panel": (f"{_PANEL} #eeeeee", ""),
    "panel.soft": (f"{_PANEL} #b2b2b2", ""),
    "panel.strong": (f"{_PANEL} #ffd75f bold", "bold"),
    "panel.good": (f"{_PANEL} #87ff87 bold", "bold"),
    "lit": ("bg:#ffd75f #000000 bold", "reverse bold"),
    "alarm": ("bg:#af0000 #ffffff bold", "reverse bold"),
}
_FACES = {
    "face": ("bg:#ffffff", "bold"),
    "dim": ("bg:#9e9e9e", ""),
    "chosen": ("bg:#ffff87", "reverse"),
}
_BLACK, _RED = "#000000", "#d70000"
_TWO_COLOURS = (_BLACK, _RED, _RED, _BLACK)
_FOUR_COLOURS = ("#008700", "#0000d7", _RED, _BLACK)
_DIM_RED = "#870000"


def styles(has_colour: bool, four_colours: bool) -> dict[str, str]:
    looks = dict(_LOOKS)
    for face, (paper, plain) in _FACES.items():
        looks[face] = (f"{paper} #6c6c6c", plain)
        for suit, ink in zip(Suit, _FOUR_COLOURS if four_colours else _TWO_COLOURS, strict=True):
            faded = ink.replace(_RED, _DIM_RED)
            look = f"{paper} {faded}" if face == "dim" else f"{paper} {ink} bold"
            looks[f"{face}.{suit.name}"] = (look, plain)
    return {name: colour if has_colour else plain for name, (colour, plain) in looks.items()}
