"""The coach's ideas as sentences.

They use no symbols except in the names of cards, so that a screen reader can read them aloud.
"""

from collections.abc import Callable, Iterable, Sequence

from client.text import rules
from client.text.cards import suit_name, with_article
from client.text.language import N_, _, ngettext
from netcards.bots.coach import Idea, Theme
from netcards.cards import Card, Cards

Spell = Callable[[Cards], str]
"""Writes cards: as labels for the screen, or in whole words to be read aloud."""

_SENTENCES = {
    Theme.ONLY_CARD: N_("It is the only card that you may play."),
    Theme.ALL_ALIKE: N_("Your cards are as good as each other: nobody holds one between them."),
    Theme.ALL_WINNERS: N_("Your cards are as good as each other: you take every trick left."),
    Theme.NOTHING_AT_STAKE: N_("Your cards are as good as each other: no points are left to take."),
    Theme.PASS_UNGUARDED: N_("Pass {cards}: {few_guards} to hide behind."),
    Theme.PASS_CATCHERS: N_("Pass {cards}, or you may catch {other}."),
    Theme.PASS_BIG: N_("Pass {cards}, so as not to be left holding {points}."),
    Theme.PASS_HIGH_HEARTS: N_("Pass {cards}: high hearts win tricks full of points."),
    Theme.PASS_HIGH_CARDS: N_(
        "Pass {cards}: high cards win tricks, and the points thrown on them."
    ),
    Theme.KEEP_GUARDED: N_("You can keep {other}, with {guards} on guard."),
    Theme.VOID_FOR_BIG: N_("Void your {suit}, so that you can drop {other} when they are led."),
    Theme.VOID_SUIT: N_("Void your {suit}, so that you can discard when they are led."),
    Theme.SHORTEN_SUIT: N_("Shorten your {suit}: one more round, and you can discard on them."),
    Theme.KEEP_GUARDS: N_("Keep your low spades to guard {other}."),
    Theme.KEEP_SAFE_SPADES: N_("Keep your spades: they are all too low to catch {other}."),
    Theme.KEEP_EXIT: N_("Use up {cards} now, and keep {other} to lose a later trick."),
    Theme.HIGH_WHILE_SAFE: N_(
        "Get rid of {cards} while others are likely to follow: {count} {suit} are still out."
    ),
    Theme.SAFE_HIGH_SPADE: N_("Get rid of {cards} now: nobody after you can have {other}."),
    Theme.SHED_CATCHER: N_("Get rid of {cards} now, before it catches {other}."),
    Theme.RISK_BIG: N_("Risk {cards} now: a higher spade is still out, and may have to take it."),
    Theme.FLUSH: N_("Lead spades to flush out {other}: yours is too low to take it."),
    Theme.LEAD_BIG: N_("Lead {cards}: only higher spades are out, so another player must take it."),
    Theme.EXIT: N_("Lose the lead with {cards}: all the {suit} still out are higher."),
    Theme.LEAD_LOW: N_("Lead low, to lose the lead: most of the {suit} still out beat {cards}."),
    Theme.LEAD_WHILE_BEATABLE: N_("Get rid of {cards} while {other} is still out to beat it."),
    Theme.BEST_CHANCE_TO_LOSE: N_(
        "Try to lose the lead with {cards}: no other lead has more cards out above it."
    ),
    Theme.AVOID_VOID: N_("Keep off {suit}: {name} has none, and could throw points on them."),
    Theme.AVOID_DEAD_SUIT: N_("Keep off {suit}: nobody else has any, so you would win the trick."),
    Theme.AVOID_CATCHING: N_("Keep off spades: {cards} could catch {other}."),
    Theme.AVOID_HEARTS: N_("Keep off hearts: even your lowest beats most of those still out."),
    Theme.DUCK_POINTS: N_("Duck under {other}: this trick holds {points}."),
    Theme.DUCK_BIG: N_("Duck under {other}: {cards} could still fall on this trick."),
    Theme.DUCK_VOID: N_(
        "Duck under {other}: {name} has no {suit}, and could throw points on this trick."
    ),
    Theme.DUCK_RISK: N_("Duck under {other}: someone after you could still add points."),
    Theme.DUCK_LEAD: N_("Duck under {other}, so that you do not have to lead next."),
    Theme.DUCK_HIGH: N_(
        "Duck under {other} with your highest card that loses, and save the lower for later."
    ),
    Theme.DROP_BIG: N_("Drop {cards} under {other}, while an opponent is winning the trick."),
    Theme.HOLD_BIG: N_("Hold back {other}: it would be winning the trick, points and all."),
    Theme.STAY_BELOW_BIG: N_("Stay below {other}, which could still fall on this trick."),
    Theme.TAKE_LAST: N_(
        "Take this one, and be rid of {cards}: you are last, and it holds no points."
    ),
    Theme.TAKE_CHEAPLY: N_(
        "Accept {points} now to be rid of {cards}, and keep {other} for a worse trick."
    ),
    Theme.FIRST_TRICK: N_("Points are barred from the first trick, so get rid of {cards} now."),
    Theme.WIN_ANYWAY: N_("The trick is yours whatever you play, so get rid of your highest card."),
    Theme.CHEAPEST_WIN: N_(
        "The trick is yours whatever you play, so add as few points as you can."
    ),
    Theme.CANNOT_DUCK_LOW: N_(
        "You cannot get under {other}, so play low: someone may still go over you."
    ),
    Theme.CANNOT_DUCK_HIGH: N_(
        "You cannot get under {other} anyway, so get rid of your highest card."
    ),
    Theme.DUMP_BIG: N_(
        "Drop {cards} while you can: you have no {suit}, so it cannot win this trick."
    ),
    Theme.DUMP_HIGH_HEART: N_(
        "Throw {cards}: a high heart could later win you a trick full of points."
    ),
    Theme.DUMP_WINNER: N_(
        "Throw {cards} before it wins a trick: it beats most of the {suit} still out."
    ),
    Theme.DUMP_DEAD_SUIT: N_(
        "Throw {cards}: nobody else has {suit}, so it could never lose you the lead."
    ),
    Theme.DUMP_RISKIEST: N_("Throw {cards}: no card of yours is likelier to win a trick."),
    Theme.GIVE_POINTS: N_("Give away {points} while an opponent is winning the trick."),
    Theme.PASS_FOR_MOON: N_(
        "Try for the moon: keep your strength, and pass what could lose a trick."
    ),
    Theme.MOON_WINNER: N_(
        "Go for the moon: no opponent has taken a point, and nothing can beat {cards}."
    ),
    Theme.MOON_TAKE: N_(
        "Go for the moon: no opponent has taken a point, so try to win this trick."
    ),
    Theme.MOON_LOSER: N_(
        "Go for the moon: get rid of {cards}, a possible loser, while the trick holds no points."
    ),
    Theme.MOON_KEEP_POINTS: N_(
        "Keep your chance of the moon: no opponent has taken a point, so give none away."
    ),
    Theme.STOP_MOON: N_(
        "Every point so far has gone to {name}: try to take some, to stop the moon."
    ),
    Theme.SPLIT_POINTS: N_(
        "Every point so far has gone to {name}: try to give one to another, to stop the moon."
    ),
    Theme.DENY_MOON: N_(
        "Every point so far has gone to {name}: add no more, or you help the moon."
    ),
    Theme.KEEP_STOPPER: N_("Keep {other} to stop the moon: every point so far has gone to {name}."),
    Theme.KEEP_STOPPER_IN_CASE: N_("Keep {other}, in case someone tries for the moon."),
    Theme.WIN_JACK: N_("Try to win this trick: {other} takes {points} off your score."),
    Theme.KEEP_JACK: N_("Keep {other} until it can win a trick for you."),
    Theme.CLEAR_FOR_JACK: N_(
        "Lead diamonds, to draw out the cards that beat {other} in your hand."
    ),
    Theme.CATCH_JACK: N_("Play {cards}: {other} may fall under it."),
    Theme.KEEP_JACK_CATCHER: N_("Keep {cards} to catch {other}."),
    Theme.NO_TRICK: N_("You have no trick yet: stay out of this one too, for the bonus."),
    Theme.SPARE_PARTNER: N_(
        "Your partner {name} is winning this trick, so keep your points off it."
    ),
    Theme.JACK_TO_PARTNER: N_("Your partner is winning this trick, so put {other} on it."),
    Theme.OVERTAKE_PARTNER: N_("The trick is your side's anyway, so get rid of {cards}."),
    Theme.HIT_RIVAL: N_("Aim {cards} at {name}, your main rival, who is winning this trick."),
    Theme.WAIT_FOR_RIVAL: N_("Save {other} for {name}: no opponent has a lower total."),
    Theme.END_GAME: N_(
        "End the game while you lead: with {cards}, this trick would take {name} to {count}."
    ),
    Theme.KEEP_GAME_GOING: N_(
        "Hold back {other}: it would take {name} to {count}, and end the game while you trail."
    ),
    Theme.KEPT_UNGUARDED: N_("That keeps {other}, and {few_guards} to guard it."),
    Theme.GAVE_UP_GUARD: N_(
        "That gives up {cards}, and low spades are what keeps you from the queen."
    ),
    Theme.PASSED_GUARDED: N_("That gives up control of {other}, which had {guards} on guard."),
    Theme.KEPT_HIGH: N_(
        "That spends {cards} and leaves you with {other}, which may win a trick later."
    ),
    Theme.MISSED_VOID: N_("That misses the chance to void your {suit}."),
    Theme.HELD_BIG: N_("That keeps {other}, when you could safely drop it."),
    Theme.PLAYED_BIG_TO_WIN: N_("That leaves you winning the trick with {other}, points and all."),
    Theme.RISKED_CATCHING: N_("That lets someone drop {other} under {cards}."),
    Theme.TOOK_POINTS: N_("That goes for a trick with {points} in it, when you could duck."),
    Theme.DID_NOT_DUCK: N_("That goes over {other}, when you could duck."),
    Theme.MISSED_FREE_TRICK: N_(
        "That misses a safe chance to get rid of {other}: you are last, with no points to take."
    ),
    Theme.LED_INTO_VOID: N_("That leads {suit}, and {name} has none and can throw points on them."),
    Theme.LED_HIGH: N_("That leads {cards}, which may well win, when you have a low lead."),
    Theme.MISSED_FLUSH: N_("That misses the chance to flush out {other}."),
    Theme.HIT_PARTNER: N_("That adds points to a trick that your partner {name} is winning."),
    Theme.ALLOWED_MOON: N_("That risks a moon: every point so far has gone to {name}."),
    Theme.MISSED_MOON: N_("That hurts your chance of the moon."),
    Theme.MISSED_JACK: N_("That hurts your chance of winning {other}."),
}


def sentence(idea: Idea, names: Sequence[str], spell: Spell) -> str:
    """The idea in words. `names` are the players' names by seat."""
    return _(_SENTENCES[idea.theme]).format(
        cards=the(idea.cards, spell),
        other="" if idea.other is None else the([idea.other], spell),
        suit="" if idea.suit is None else suit_name(idea.suit),
        name=rules.listed(names[seat] for seat in idea.seats),
        count=idea.count,
        points=rules.points(idea.count),
        guards=ngettext("{count} low spade", "{count} low spades", idea.count),
        few_guards=_few_guards(idea.count),
    )


def the(cards: Iterable[Card], spell: Spell) -> str:
    """As in "the queen of spades and the 9 of hearts"."""
    return rules.listed(with_article(card, spell((card,))) for card in cards)


def _few_guards(count: int) -> str:
    if not count:
        return _("you have no low spade")
    return ngettext("you have only {count} low spade", "you have only {count} low spades", count)
