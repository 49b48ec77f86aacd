"""Sentences written for the screen, with their symbols turned into words."""

import re

from client.output import say
from client.text.cards import label, rank_letter, rank_name, spoken
from client.text.language import _
from netcards.cards import DECK, Rank, Suit

_LETTER_RANKS = (Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE)
_SUITS = "".join(suit.symbol for suit in Suit)
_CARD_PATTERN = rf"\b(?:\d+|[A-Z])[{_SUITS}]"


def aloud(sentence: str) -> str:
    """The sentence with its symbols as words. Do not use it on chat, which must stay as typed."""
    words = {label(card): spoken(card) for card in DECK}
    # Cards that stand side by side need a pause between them.
    sentence = re.sub(rf"({_CARD_PATTERN}) (?={_CARD_PATTERN})", r"\1, ", sentence)
    sentence = re.sub(_CARD_PATTERN, lambda card: words.get(card[0], card[0]), sentence)
    for suit, name in zip(Suit, _("club diamond heart spade").split(), strict=True):
        sentence = sentence.replace(suit.symbol, name)
    # A list of card values has entries such as "J 11", whose letter becomes the rank's name.
    for rank in _LETTER_RANKS:
        sentence = sentence.replace(
            f"{rank_letter(rank)} {rank.value}", f"{rank_name(rank)} {rank.value}"
        )
    sentence = re.sub(r"−(?=\d)", _("minus") + " ", sentence)
    return sentence.replace(" · ", ", ").replace(" ✓", ".").removesuffix("…")


def say_aloud(*sentences: str) -> None:
    """Prints each sentence with its symbols as words. Empty sentences are left out."""
    for sentence in sentences:
        if sentence:
            say(aloud(sentence))
