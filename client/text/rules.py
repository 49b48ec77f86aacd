"""The rules in words.

The values of the penalty cards are read from `Rules`, so a new scoring needs no new sentence.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from client.text.cards import label, labels, rank_name, suit_name, with_article
from client.text.language import _, ngettext, pgettext
from netcards.cards import SUITS, TWO_OF_CLUBS, Card, Suit, in_order
from netcards.hearts import Direction, IllegalMove, Reason, Rules
from netcards.hearts.rules import PRESETS
from netcards.protocol.charter import Level, TableOptions

_USUAL_CLOCKS = (0, 15, 30, 60, 120)
_DEFAULT = Rules()


@dataclass(frozen=True, slots=True)
class Option:
    """One row of a form, such as the rules or the preferences."""

    label: str
    choices: dict[Any, str]
    """Each value that can be chosen, with the words that are shown for it."""
    explanation: str
    """One line about the row. In the rules form, it describes the value that is chosen now."""


def listed(parts: Iterable[str]) -> str:
    """As in "Ann, Bob and Chloé"."""
    *others, last = list(parts) or [""]
    if not others:
        return last
    return _("{others} and {last}").format(others=", ".join(others), last=last)


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def decimal(number: float, *, signed: bool = False) -> str:
    digits = f"{number:+.1f}" if signed else f"{number:.1f}"
    return digits.replace(".", pgettext("decimal mark", "."))


def levels() -> dict[Level, str]:
    return {"easy": _("easy"), "normal": _("normal"), "expert": _("expert")}


def level(bot: Level) -> str:
    return levels()[bot]


def scorings() -> dict[str, str]:
    """The name of each table of card values, by its key in `SCORINGS`."""
    return {"standard": _("standard"), "black-maria": _("Black Maria"), "spot": _("Spot")}


def direction(way: Direction) -> str:
    return {
        Direction.NONE: _("no pass"),
        Direction.LEFT: _("pass left"),
        Direction.RIGHT: _("pass right"),
        Direction.ACROSS: _("pass across"),
        Direction.SECOND_LEFT: _("pass second left"),
        Direction.SECOND_RIGHT: _("pass second right"),
    }[way]


def size(players: int) -> str:
    return ngettext("{count} player", "{count} players", players)


def hand_heading(rules: Rules, number: int, *, is_last: bool = False) -> str:
    """`is_last` is for a hand that the players have agreed to end on."""
    if is_last and number != rules.hands:
        return _("Hand {number}, the last").format(number=number)
    if rules.hands:
        return _("Hand {number} of {count}").format(number=number, count=rules.hands)
    return _("Hand {number}").format(number=number)


def summary(rules: Rules, *, with_size: bool = True) -> str:
    """How the game ends, and whatever differs from the usual game."""
    game = []
    if with_size and rules.players != _DEFAULT.players:
        game.append(size(rules.players))
    # A preset with its own scoring, such as Black Maria, is given by name. The name implies its
    # other rules, so they are not listed.
    is_named_game = rules.scoring != _DEFAULT.scoring and preset_of(rules) is not None
    if is_named_game:
        game.append(scorings()[rules.scoring])
    if rules.partners:
        game.append(_("partners"))
    game.append(length(rules))
    return ", ".join(game if is_named_game else [*game, *_house_rules(rules)])


def _house_rules(rules: Rules) -> list[str]:
    scoring = _("{name} scoring").format(name=scorings()[rules.scoring])
    differences = {
        scoring: rules.scoring != _DEFAULT.scoring,
        moons()[rules.moon]: rules.moon != _DEFAULT.moon,
        _("sun"): rules.sun,
        _("J♦ scores −10"): rules.jack_of_diamonds,
        _("−5 for no trick"): rules.zero_tricks_bonus,
        _("only a heart breaks hearts"): rules.must_break_hearts and not rules.queen_breaks_hearts,
        _("no need to break hearts"): not rules.must_break_hearts,
        _("points on the first trick"): rules.first_trick_points,
        # Passing comes last, because a narrow title bar cuts off the end of this list, and the
        # title bar already shows the direction of the pass.
        passings()[rules.passing]: rules.passing != _DEFAULT.passing,
    }
    return [words for words, applies in differences.items() if applies]


def explain(rules: Rules) -> list[str]:
    """The whole game at this table, a sentence or two at a time."""
    trick = _("The {card} leads. Follow suit if you can. The highest card of the suit led wins.")
    sentences = [
        explain_values(rules),
        explain_size(rules),
        explain_partners(rules) if rules.partners else "",
        explain_passing(rules),
        trick.format(card=label(rules.first_lead)),
        explain_first_trick(rules),
        explain_heart_lead(rules),
        explain_jack(rules) if rules.jack_of_diamonds else "",
        explain_zero_tricks(rules) if rules.zero_tricks_bonus else "",
        explain_moon(rules),
        explain_sun(rules) if rules.sun else "",
        explain_ending(rules),
    ]
    return [sentence for sentence in sentences if sentence]


def explain_table(rules: Rules, options: TableOptions) -> list[str]:
    """The rules as `explain` gives them, and then the table's options that a player should know."""
    rows = table_options(options)
    sentences = [*explain(rules), rows["hints"].explanation]
    for name in ("clock", "all_tricks"):
        if getattr(options, name):
            sentences.append(rows[name].explanation)
    return sentences


def preset_of(rules: Rules) -> str | None:
    """The name of the preset that these rules match, or None.

    The number of players, the number of hands, the target and the partnerships are ignored.
    """
    plain = replace(rules, players=_DEFAULT.players, hands=0, partners=False)
    for name, preset in PRESETS.items():
        if replace(plain, target=preset.target) == preset:
            return name
    return None


def table_options(options: TableOptions) -> dict[str, Option]:
    """A row for each field of `TableOptions`, by the field's name."""
    hints = _("No hints at this table.")
    if options.hints:
        hints = _("Anyone may ask for a hint. The score sheet counts them.")
    clocks = {seconds: f"{seconds} s" for seconds in sorted({*_USUAL_CLOCKS, options.clock})}
    clocks[0] = _("off")
    clock = _("Everyone takes the time that they need.")
    if options.clock:
        clock = _("After {seconds} s on your turn, a card is played for you.")
    tricks = _("Only the last trick can be looked at again.")
    if options.all_tricks:
        tricks = _("Anyone may look back at every trick of the hand.")
    return {
        "all_tricks": switch(_("Show all tricks"), tricks),
        "hints": switch(_("Hints"), hints),
        "clock": Option(_("Clock"), clocks, clock.format(seconds=options.clock)),
    }


def explain_values(rules: Rules) -> str:
    """Each suit whose cards all count is described whole, and any other card by its name."""
    by_suit = defaultdict[Suit, list[Card]](list)
    for card in in_order(rules.values.penalty_cards):
        by_suit[card.suit].append(card)
    clauses = []
    for suit, cards in by_suit.items():
        clauses += _values_in_suit(suit, {card: rules.values.points[card] for card in cards})
    return _("Avoid points: {values}.").format(values=listed(clauses))


def _values_in_suit(suit: Suit, values: Mapping[Card, int]) -> list[str]:
    is_whole_suit = values.keys() == SUITS[suit]
    if is_whole_suit and len(set(values.values())) == 1:
        clause = _("each {suit} is {points}")
        return [clause.format(suit=suit.symbol, points=max(values.values()))]
    if is_whole_suit and all(value == card.rank for card, value in values.items()):
        return [_("each {suit} is its rank (J 11, Q 12, K 13, A 14)").format(suit=suit.symbol)]
    clause = _("{card} is {points}")
    return [clause.format(card=_the(card), points=value) for card, value in values.items()]


def penalty_cards(rules: Rules, name: Callable[[Card], str] = label) -> list[str]:
    """Each whole suit as its symbol, and each other penalty card by its name."""
    cards = rules.values.penalty_cards
    suits = [suit for suit in Suit if SUITS[suit] <= cards]
    others = [card for card in in_order(cards) if card.suit not in suits]
    return [*(suit.symbol for suit in suits), *map(name, others)]


def _the(card: Card) -> str:
    return with_article(card, label(card))


def explain_size(rules: Rules) -> str:
    if rules.removed:
        sentence = _("{players} players hold {count} cards each. Taken out: {cards}.")
    else:
        sentence = _("{players} players hold {count} cards each.")
    cards = labels(rules.removed)
    return sentence.format(players=rules.players, count=rules.hand_size, cards=cards)


def explain_ending(rules: Rules) -> str:
    if rules.hands:
        return ngettext(
            "The game is {count} hand; the lowest total wins.",
            "The game is {count} hands; the lowest total wins.",
            rules.hands,
        )
    sentence = _("The game ends when someone reaches {target} points; the lowest total wins.")
    return sentence.format(target=rules.target)


def explain_passing(rules: Rules) -> str:
    if rules.passing == "none":
        return _("Nobody passes: you play the cards you are dealt.")
    if rules.passing == "right":
        return _("Pass three cards to the right, in every hand.")
    words = {
        Direction.NONE: pgettext("where a pass goes", "none"),
        Direction.LEFT: pgettext("where a pass goes", "left"),
        Direction.RIGHT: pgettext("where a pass goes", "right"),
        Direction.ACROSS: pgettext("where a pass goes", "across"),
        Direction.SECOND_LEFT: pgettext("where a pass goes", "2nd left"),
        Direction.SECOND_RIGHT: pgettext("where a pass goes", "2nd right"),
    }
    # No cycle of passes is longer than the number of directions, so these hands show all of it.
    cycle = dict.fromkeys(rules.direction(number) for number in range(1, len(Direction) + 1))
    ways = ", ".join(words[way] for way in cycle)
    return _("Pass three cards, hand by hand: {ways}.").format(ways=ways)


def explain_jack(rules: Rules) -> str:
    if rules.jack_of_diamonds:
        return _("Whoever takes the J♦ scores −10.")
    return _("J♦ is an ordinary card.")


def explain_moon(rules: Rules) -> str:
    sentence = {
        "old": _("Take every {cards}, and each of the others scores {total}."),
        "new": _("Take every {cards}, and you score −{total}."),
        "auto": _(
            "Take every {cards}, and the others score {total}."
            " If that would lose you the game, you score −{total} instead."
        ),
    }[rules.moon]
    return sentence.format(cards=listed(penalty_cards(rules, _the)), total=rules.values.total)


def explain_partners(rules: Rules) -> str:
    if rules.partners:
        return _("You and the player opposite pool your tricks, and win or lose together.")
    return _("Everyone plays for themselves.")


def explain_sun(rules: Rules) -> str:
    if rules.sun:
        sentence = _("Taking every trick doubles the moon, to {points}.")
        return sentence.format(points=2 * rules.values.total)
    return _("Taking every trick is an ordinary moon.")


def explain_zero_tricks(rules: Rules) -> str:
    if rules.zero_tricks_bonus:
        return _("Whoever takes no trick scores −5.")
    return _("Taking no trick scores nothing.")


def explain_first_trick(rules: Rules) -> str:
    if rules.first_trick_points:
        sentence = _("Penalty cards ({cards}) may be discarded on the first trick.")
    else:
        sentence = _("No penalty card ({cards}) on the first trick.")
    return sentence.format(cards=", ".join(penalty_cards(rules)))


def explain_heart_lead(rules: Rules) -> str:
    if not rules.must_break_hearts:
        return _("A heart may be led at any time after the first trick.")
    if rules.queen_breaks_hearts:
        return _("No heart may be led until a heart or the Q♠ has fallen.")
    return _("No heart may be led until a heart has fallen.")


def length(rules: Rules) -> str:
    if rules.hands:
        return ngettext("{count} hand", "{count} hands", rules.hands)
    return _("to {target} points").format(target=rules.target)


def moons() -> dict[str, str]:
    return {"old": _("old moon"), "new": _("new moon"), "auto": _("automatic moon")}


def passings() -> dict[str, str]:
    return {
        "alternate": _("alternate"),
        "no-hold": _("always pass"),
        "right": _("always pass right"),
        "none": _("no passing"),
    }


def switch(name: str, explanation: str) -> Option:
    """A row for a choice between yes and no."""
    return Option(name, {False: _("no"), True: _("yes")}, explanation)


def objection(illegal: IllegalMove, name: Callable[[Card], str] = label) -> str:
    """The sentence that tells a player why their move is illegal. `name` writes a card."""
    sentence = {
        Reason.NOT_NOW: _("It is not your turn."),
        Reason.NOT_HELD: _("You do not hold that card: {card}."),
        Reason.PASS_THREE: _("You must pass exactly three cards."),
        Reason.PASS_REPEATS: _("You must pass three different cards."),
        Reason.LEAD_TWO_OF_CLUBS: _("You must lead the {rank} of clubs."),
        Reason.FOLLOW_SUIT: _("You must follow {suit}."),
        Reason.POINTS_ON_FIRST_TRICK: _("No penalty card may be played on the first trick."),
        Reason.HEARTS_NOT_BROKEN: _("You cannot lead a heart until hearts are broken."),
        Reason.CLAIM_UNCERTAIN: _("You can claim only on lead, with every card a sure winner."),
    }[illegal.reason]
    card = name(illegal.card) if illegal.card else ""
    rank = rank_name((illegal.wanted or TWO_OF_CLUBS).rank)
    return sentence.format(card=card, rank=rank, suit=suit_name(illegal.suit or Suit.CLUBS))
