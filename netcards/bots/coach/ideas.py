"""What a good player would say of a move, as values that the client puts into words.

Players' terms: a *big spade* is a spade that carries points, usually just the queen. A *catcher*
is a spade above a big one that is still out, and a *guard* is a spade below every big one. A card
is *out* if another player holds it.

To *duck* is to play under the card that is winning the trick. To *void* a suit is to get rid of
one's last card in it, and to *flush* the queen is to lead spades until her holder must play her. An
*exit* is a low card kept for losing the lead. A suit is *dead* if no other player has any of it. A
*stopper* is a card that could take a trick from someone who is shooting the moon.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from netcards.cards import Card, Cards, Suit


class Theme(StrEnum):
    """A kind of reason for a move, or of fault in one.

    `client.text.ideas` has the sentence for each. The coach's file stores these by name, so they
    must not be renamed.
    """

    # There is nothing to choose.
    ONLY_CARD = auto()
    ALL_ALIKE = auto()
    ALL_WINNERS = auto()
    NOTHING_AT_STAKE = auto()

    # Passing.
    PASS_UNGUARDED = auto()
    PASS_CATCHERS = auto()
    PASS_BIG = auto()
    PASS_HIGH_HEARTS = auto()
    PASS_HIGH_CARDS = auto()
    KEEP_GUARDED = auto()

    # Shaping the hand.
    VOID_FOR_BIG = auto()
    VOID_SUIT = auto()
    SHORTEN_SUIT = auto()
    KEEP_GUARDS = auto()
    KEEP_SAFE_SPADES = auto()
    KEEP_EXIT = auto()
    HIGH_WHILE_SAFE = auto()
    SAFE_HIGH_SPADE = auto()
    SHED_CATCHER = auto()
    RISK_BIG = auto()

    # Leading.
    FLUSH = auto()
    LEAD_BIG = auto()
    EXIT = auto()
    LEAD_LOW = auto()
    LEAD_WHILE_BEATABLE = auto()
    BEST_CHANCE_TO_LOSE = auto()
    AVOID_VOID = auto()
    AVOID_DEAD_SUIT = auto()
    AVOID_CATCHING = auto()
    AVOID_HEARTS = auto()

    # Following suit.
    DUCK_POINTS = auto()
    DUCK_BIG = auto()
    DUCK_VOID = auto()
    DUCK_RISK = auto()
    DUCK_LEAD = auto()
    DUCK_HIGH = auto()
    DROP_BIG = auto()
    HOLD_BIG = auto()
    STAY_BELOW_BIG = auto()
    TAKE_LAST = auto()
    TAKE_CHEAPLY = auto()
    FIRST_TRICK = auto()
    WIN_ANYWAY = auto()
    CHEAPEST_WIN = auto()
    CANNOT_DUCK_LOW = auto()
    CANNOT_DUCK_HIGH = auto()

    # Discarding.
    DUMP_BIG = auto()
    DUMP_HIGH_HEART = auto()
    DUMP_WINNER = auto()
    DUMP_DEAD_SUIT = auto()
    DUMP_RISKIEST = auto()
    GIVE_POINTS = auto()

    # The moon.
    PASS_FOR_MOON = auto()
    MOON_WINNER = auto()
    MOON_TAKE = auto()
    MOON_LOSER = auto()
    MOON_KEEP_POINTS = auto()
    STOP_MOON = auto()
    SPLIT_POINTS = auto()
    DENY_MOON = auto()
    KEEP_STOPPER = auto()
    KEEP_STOPPER_IN_CASE = auto()

    # The bonuses.
    WIN_JACK = auto()
    KEEP_JACK = auto()
    CLEAR_FOR_JACK = auto()
    CATCH_JACK = auto()
    KEEP_JACK_CATCHER = auto()
    NO_TRICK = auto()

    # Who gets the points.
    SPARE_PARTNER = auto()
    JACK_TO_PARTNER = auto()
    OVERTAKE_PARTNER = auto()
    HIT_RIVAL = auto()
    WAIT_FOR_RIVAL = auto()
    END_GAME = auto()
    KEEP_GAME_GOING = auto()

    # What is wrong with a move. One that recurs is a habit.
    KEPT_UNGUARDED = auto()
    GAVE_UP_GUARD = auto()
    PASSED_GUARDED = auto()
    KEPT_HIGH = auto()
    MISSED_VOID = auto()
    HELD_BIG = auto()
    PLAYED_BIG_TO_WIN = auto()
    RISKED_CATCHING = auto()
    TOOK_POINTS = auto()
    DID_NOT_DUCK = auto()
    MISSED_FREE_TRICK = auto()
    LED_INTO_VOID = auto()
    LED_HIGH = auto()
    MISSED_FLUSH = auto()
    HIT_PARTNER = auto()
    ALLOWED_MOON = auto()
    MISSED_MOON = auto()
    MISSED_JACK = auto()


@dataclass(frozen=True, slots=True)
class Idea:
    """One reason or fault: a theme, and the values that fill the blanks in its sentence."""

    theme: Theme
    cards: Cards = ()
    """The cards that the sentence is about, usually those of the move."""
    other: Card | None = None
    """Another card that it names, such as the card to duck under, to keep or to avoid taking."""
    suit: Suit | None = None
    seats: tuple[int, ...] = ()
    count: int = 0
    """A number of points or of cards, depending on the theme."""
