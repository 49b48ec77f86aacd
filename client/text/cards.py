"""Cards as they are written and spoken."""

from collections.abc import Iterable
from gettext import NullTranslations

from client.text.language import _, current, pgettext
from netcards.cards import Card, Rank, Suit, in_order


def rank_letter(rank: Rank, language: NullTranslations | None = None) -> str:
    pgettext = (language or current()).pgettext
    letters = pgettext("letters of the jack, queen, king and ace", "J Q K A").split()
    return letters[rank - Rank.JACK] if rank >= Rank.JACK else str(rank.value)


def rank_name(rank: Rank, language: NullTranslations | None = None) -> str:
    _ = (language or current()).gettext
    return _("two three four five six seven eight nine ten jack queen king ace").split()[rank - 2]


def suit_letter(suit: Suit, language: NullTranslations | None = None) -> str:
    pgettext = (language or current()).pgettext
    return pgettext("letters of clubs, diamonds, hearts and spades", "C D H S").split()[suit]


def suit_name(suit: Suit, language: NullTranslations | None = None) -> str:
    _ = (language or current()).gettext
    return _("clubs diamonds hearts spades").split()[suit]


def full_name(rank: str, suit: str, language: NullTranslations | None = None) -> str:
    _ = (language or current()).gettext
    return _("{rank} of {suit}").format(rank=rank, suit=suit)


def label(card: Card) -> str:
    """The short form for the screen, as in "Q♠"."""
    return rank_letter(card.rank) + card.suit.symbol


def labels(cards: Iterable[Card]) -> str:
    return " ".join(map(label, cards))


def with_article(card: Card, name: str) -> str:
    """Put "the" before `name`, the card as written. In French the article depends on the rank."""
    if card.rank is Rank.QUEEN:
        return pgettext("before a queen", "the {card}").format(card=name)
    if card.rank is Rank.ACE:
        return pgettext("before an ace", "the {card}").format(card=name)
    return pgettext("before any other card", "the {card}").format(card=name)


def spoken(card: Card) -> str:
    """The long form for a screen reader, as in "queen of spades"."""
    rank = rank_name(card.rank) if card.rank >= Rank.JACK else rank_letter(card.rank)
    return full_name(rank, suit_name(card.suit))


def spoken_list(cards: Iterable[Card]) -> str:
    return ", ".join(map(spoken, in_order(cards))) or _("none")
