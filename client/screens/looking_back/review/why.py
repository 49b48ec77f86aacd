"""The question "why?" in a replay: about any card of a trick, or one that was not played."""

from typing import NamedTuple

from client.review import Review, played_hand
from client.screens.common.cards import arranged
from client.text import coaching
from client.text.cards import label, labels
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.cards import Cards
from netcards.game.events import Scored

_MENU_WIDTH = 44


class _Question(NamedTuple):
    seat: int
    cards: Cards


async def ask(display: Display, review: Review, sheet: Scored, trick: int) -> list[str]:
    """Let the player pick a move, and return the coach's answer. Empty if they pick none.

    `trick` counts from 1, and 0 means the pass.
    """
    items = _questions(review, sheet, trick)
    question = await Menu(N_("Why?"), lambda: items, width=_MENU_WIDTH).pick(display)
    if question is None:
        return []
    async with widgets.busy(display, _("The coach is thinking…")):
        verdict = await review.why(sheet.number, trick, question.seat, question.cards)
    review.shown.add(verdict)
    names = review.names(sheet.number)
    answer = coaching.why(verdict, names)
    if question.seat == review.game.summary.seat:
        return [answer]
    return [_("If you were {name}:").format(name=names[question.seat]), answer]


def _questions(review: Review, sheet: Scored, trick: int) -> list[Item[_Question]]:
    """Each seat's card or pass, starting with the player's, then what else they could choose."""
    me = review.game.summary.seat
    hand = played_hand(sheet)
    names = review.names(sheet.number)
    items = []
    for seat in sorted(sheet.board.rules.seats, key=lambda seat: seat != me):
        chosen = hand.moves(seat)[trick].chosen
        items.append(Item(names[seat], _Question(seat, chosen), detail=labels(chosen)))
    if me is not None:
        view, chosen = hand.moves(me)[trick]
        wording = _("Why not play…") if trick else _("Why not pass…")
        for card in arranged(view.legal_moves() if trick else view.cards):
            if card not in chosen:
                items.append(Item(wording, _Question(me, (card,)), detail=label(card)))
    return items
