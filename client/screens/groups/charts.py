"""Charts of shares from 0 to 1, drawn with block characters."""

from collections.abc import Sequence

from client.text import season
from client.ui.canvas import width_of

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_COLUMN = 4


def bar(share: float, width: int) -> str:
    """A horizontal bar. It is less than a row high, so that neighbours do not run together."""
    return ("▆" * round(share * width)).ljust(width, "·")


def sparkline(shares: Sequence[float], width: int) -> str:
    return "".join(_EIGHTHS[1 + round(share * 7)] for share in _sample(width, shares))


def columns(shares: Sequence[float], width: int, height: int) -> list[str]:
    """A column for each share, beside an axis. The top row comes first."""
    labels = {0: season.percent(1), height // 2: season.percent(0.5), height - 1: season.percent(0)}
    margin = width_of(labels[0])
    sampled = _sample(width - margin - 2, shares)
    column_width = min((width - margin - 2) // len(sampled), _WIDEST_COLUMN)
    rows = []
    for row in range(height):
        eighths_below = (height - 1 - row) * 8
        # Even a share of nothing gets a sliver, so that its game can be seen.
        levels = (max(round(share * height * 8), 1) - eighths_below for share in sampled)
        blocks = (_EIGHTHS[max(min(level, 8), 0)] for level in levels)
        cells = "".join((block * max(column_width - 1, 1)).ljust(column_width) for block in blocks)
        rows.append(f"{labels.get(row, ''):>{margin}} │{cells}")
    return rows


def _sample(count: int, shares: Sequence[float]) -> Sequence[float]:
    """At most `count` of the shares, spread evenly over the season and ending with the latest."""
    if len(shares) <= count:
        return shares
    return [shares[(place + 1) * len(shares) // count - 1] for place in range(count)]
