"""The script of the guided hand: a fixed deal, and what is said at each step of it."""

from dataclasses import dataclass

from client.text.language import N_
from netcards.cards import Card, Cards


def _cards(names: str) -> Cards:
    return tuple(map(Card.parse, names.split()))


@dataclass(frozen=True, slots=True)
class Lesson:
    """One step of the guided hand: the pass, or one trick."""

    cards: Cards
    """The pass, or every card of the trick, by seat. The learner has seat 0."""
    before: str
    """Said while the learner chooses. `{cards}` is what to choose."""
    after: str
    """Said once the pass or the trick is complete."""


BOTS = ("Basile", "Colette", "Dario")
DEAL = (
    _cards("6C 9C AC 3D 4S 5S 7S KS AS 4H 8H KH AH"),
    _cards("2C 7C JC 4D 9D JD 2S 8S TS 2H 5H JH QH"),
    _cards("3C 8C QC 2D 7D QD KD AD 3S 9S 6H 7H TH"),
    _cards("4C 5C TC KC 5D 6D 8D TD 6S JS QS 3H 9H"),
)
PASSES_OF_BOTS = (_cards("JC JD QH"), _cards("AD 9S TH"), _cards("5C QS 3H"))
WELCOME = N_(
    "In Hearts, the lowest score wins. Each heart that you take costs 1 point, and Q♠ costs 13."
    " Let us play a hand."
)
PASS = Lesson(
    _cards("KS AS AH"),
    N_(
        "First, everyone passes three cards. High ones are dangerous: pick {cards} with the"
        " arrows and Space, or click them. Then press Enter."
    ),
    N_("You were passed three cards too, and one is Q♠. You will want someone else to take her."),
)
TRICKS = (
    Lesson(
        _cards("AC 2C QC KC"),
        N_(
            "Everyone plays one card, in the suit that was led if they can. No points may fall on"
            " this first trick, so shed a high club: play {cards}."
        ),
        N_("The highest card of the suit led takes the trick. It is yours, and it costs nothing."),
    ),
    Lesson(
        _cards("3D 9D KD TD"),
        N_("Whoever takes a trick leads the next. A low card gives the lead away: play {cards}."),
        N_("That was your only diamond, which is about to be useful."),
    ),
    Lesson(
        _cards("QS 4D QD 8D"),
        N_(
            "You have no diamond, so you may play any card, and it cannot take the trick."
            " Play {cards}!"
        ),
        N_("Colette takes 13 points. Now that points have fallen, a heart may be led."),
    ),
    Lesson(
        _cards("8H 5H 7H 9H"),
        N_("Each of these hearts costs a point. Stay just under the best one: play {cards}."),
        N_(
            "One last rule: take all the hearts and Q♠, and the others score 26 instead. That is"
            " shooting the moon. Now finish the hand by yourself."
        ),
    ),
)
ON_YOUR_OWN = N_("Play under the best card when you can, and shed high cards when it is safe.")
FAREWELL = N_(
    "You took {points}. A game goes on, hand after hand, until someone reaches 100, and then"
    " the lowest total wins. You are ready to play."
)
