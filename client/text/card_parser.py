"""Cards as people type them: `qs`, `10 C`, `♠Q`, `queen of spades`, `dame de pique`, `dp`."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from gettext import NullTranslations

from client.text import cards as names
from client.text import language
from client.text.language import _
from netcards import text
from netcards.cards import DECK, Card, Cards, UnreadableCard, in_order

# The longest name of one card, as in "queen of spades".
_MOST_WORDS = 3


class NotUnderstood(ValueError):
    """The typed cards could not be read. The message says why, in the player's language."""


class NotACard(NotUnderstood):
    # A word names no card at all, as opposed to one that is ambiguous or not held.
    pass


def read(typed: str, held: Collection[Card]) -> list[Cards]:
    """For each card typed, all the cards that it could mean.

    An ambiguous word is narrowed to the cards in `held`. If several remain, the caller should ask
    the player which was meant.
    """
    fillers = {"", "and", text.fold(_("and"))}
    words = [word for word in re.split(r"[\s,;]+", text.fold(typed)) if word not in fillers]
    found = []
    while words:
        meanings, length = _first_card(words)
        # An unambiguous card is returned even if it is not held. The rules then refuse it.
        if len(meanings) > 1:
            meanings.intersection_update(held)
        if not meanings:
            sentence = _("You do not hold that card: {card}.")
            raise NotUnderstood(sentence.format(card=" ".join(words[:length])))
        found.append(in_order(meanings))
        del words[:length]
    return found


def read_exactly(typed: str, held: Collection[Card]) -> Cards:
    """As `read`, but raises if a card is ambiguous.

    For a caller that cannot ask which was meant.
    """
    found = read(typed, held)
    for meanings in found:
        if len(meanings) > 1:
            sentence = _("Which one? Type it in full: {cards}.")
            raise NotUnderstood(sentence.format(cards=names.spoken_list(meanings)))
    return tuple(meanings[0] for meanings in found)


def _first_card(words: Sequence[str]) -> tuple[set[Card], int]:
    """The cards that the first few words could mean, and how many words that used.

    The longest run of words that names a card wins.
    """
    for length in range(min(_MOST_WORDS, len(words)), 0, -1):
        meanings = _meanings("".join(words[:length]))
        if meanings:
            return meanings, length
    sentence = _("“{word}” is not a card. Try qs, 10c or queen of spades.")
    raise NotACard(sentence.format(word=words[0][:20]))


def _meanings(spelling: str) -> set[Card]:
    meanings = set(_spellings(language.current()).get(spelling, ()))
    # `Card.parse` also reads English letters with the suit first, as in dk for K♦. Such a spelling
    # is tried only if it means nothing in the player's language: in French, dk is Q♦.
    if not meanings or spelling[0] not in "cdhs":
        with suppress(UnreadableCard):
            meanings.add(Card.parse(spelling))
    # Then try the other languages, except for a single letter, which is more likely a typo.
    if not meanings and len(spelling) > 1:
        for other in language.available():
            meanings |= _spellings(language.catalogue(other)).get(spelling, set())
    return meanings


@cache
def _spellings(catalogue: NullTranslations) -> dict[str, set[Card]]:
    """Each way to type a card in one language, without spaces, and the cards that it can mean."""
    found = defaultdict(set)
    for card in DECK:
        name = text.fold(names.suit_name(card.suit, catalogue))
        symbol = card.suit.symbol
        suits = {name[:length] for length in range(1, len(name) + 1)}
        suits |= {f"{name}s", symbol, names.suit_letter(card.suit, catalogue)}
        for rank in (
            names.rank_letter(card.rank, catalogue),
            names.rank_name(card.rank, catalogue),
        ):
            forms = [rank, symbol + rank, *(rank + suit for suit in suits)]
            forms += [names.full_name(rank, suit, catalogue) for suit in suits]
            for form in forms:
                found[text.fold(form).replace(" ", "")].add(card)
    return dict(found)
