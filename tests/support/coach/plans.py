"""What the sentences on the moon, the bonuses and the other players claim."""

from netcards.cards import Suit
from tests.support.coach.clauses import (
    has_every_point,
    holds_back_points,
    is_rival,
    jack_counts,
    may_shoot,
    names_the_move,
    opponents_totals,
    reaches_target,
)
from tests.support.coach.facts import HEARTS, JACK, of_suit

CLAIMS = {
    "pass_for_moon": lambda facts, idea: [
        facts.is_pass,
        any(map(facts.above, facts.move)),
        any(map(facts.beats_most, facts.kept)),
    ],
    "moon_winner": lambda facts, idea: [
        may_shoot(facts),
        names_the_move(facts, idea),
        facts.tops(facts.card),
        not facts.above(facts.card),
    ],
    "moon_take": lambda facts, idea: [may_shoot(facts), facts.tops(facts.card)],
    "moon_loser": lambda facts, idea: [
        may_shoot(facts),
        names_the_move(facts, idea),
        facts.above(facts.card),
        not any(map(facts.penalty, [*facts.on_table, facts.card])),
    ],
    "moon_keep_points": lambda facts, idea: [
        may_shoot(facts),
        not facts.penalty(facts.card),
        any(map(facts.penalty, facts.legal)),
    ],
    "stop_moon": lambda facts, idea: [
        has_every_point(facts, idea),
        facts.tops(facts.card),
        any(map(facts.penalty, [*facts.on_table, facts.card])),
    ],
    "split_points": lambda facts, idea: [
        has_every_point(facts, idea),
        facts.penalty(facts.card),
        facts.winner not in idea.seats,
    ],
    "deny_moon": lambda facts, idea: [
        has_every_point(facts, idea),
        facts.winner in idea.seats,
        not facts.penalty(facts.card),
        any(map(facts.penalty, facts.legal)),
    ],
    "keep_stopper": lambda facts, idea: [
        has_every_point(facts, idea),
        idea.other in facts.kept,
        facts.below(idea.other),
    ],
    "keep_stopper_in_case": lambda facts, idea: [
        idea.other in of_suit(facts.kept, HEARTS),
        facts.below(idea.other),
        not any(map(facts.has_points, facts.rules.seats)),
    ],
    "win_jack": lambda facts, idea: [
        jack_counts(facts, idea),
        JACK in [*facts.on_table, facts.card],
        facts.tops(facts.card),
        idea.count == 10,
    ],
    "keep_jack": lambda facts, idea: [jack_counts(facts, idea), JACK in facts.kept & facts.legal],
    "clear_for_jack": lambda facts, idea: [
        jack_counts(facts, idea),
        facts.is_lead,
        facts.card.suit == Suit.DIAMONDS,
        JACK in facts.kept,
        facts.above(JACK),
    ],
    "catch_jack": lambda facts, idea: [
        jack_counts(facts, idea),
        names_the_move(facts, idea),
        facts.tops(facts.card),
        JACK in facts.below(facts.card),
        facts.could_come(JACK),
    ],
    "keep_jack_catcher": lambda facts, idea: [
        jack_counts(facts, idea),
        idea.cards[0] in facts.kept,
        JACK in facts.below(idea.cards[0]),
    ],
    "no_trick": lambda facts, idea: [
        facts.rules.zero_tricks_bonus,
        not facts.taken_by(facts.me),
        not facts.tops(facts.card),
    ],
    "spare_partner": lambda facts, idea: [
        idea.seats == (facts.winner,),
        facts.is_partner(facts.winner),
        holds_back_points(facts),
        facts.worth(facts.card) <= 0,
    ],
    "jack_to_partner": lambda facts, idea: [
        jack_counts(facts, idea),
        facts.card == JACK,
        facts.is_partner(facts.winner),
    ],
    "overtake_partner": lambda facts, idea: [
        names_the_move(facts, idea),
        facts.is_partner(facts.winner),
        not facts.after_me,
    ],
    "hit_rival": lambda facts, idea: [
        names_the_move(facts, idea),
        idea.seats == (facts.winner,),
        is_rival(facts, idea),
        facts.penalty(facts.card),
        not facts.tops(facts.card),
    ],
    "wait_for_rival": lambda facts, idea: [
        is_rival(facts, idea),
        facts.winner not in idea.seats,
        idea.other in facts.legal - facts.move,
        facts.penalty(idea.other),
    ],
    "end_game": lambda facts, idea: [
        names_the_move(facts, idea),
        reaches_target(facts, idea, facts.card),
        not facts.tops(facts.card),
        facts.total(facts.me) < min(opponents_totals(facts)),
    ],
    "keep_game_going": lambda facts, idea: [
        idea.other in facts.legal - facts.move,
        reaches_target(facts, idea, idea.other),
        not reaches_target(facts, idea, facts.card),
        facts.total(facts.me) > min(opponents_totals(facts)),
    ],
}
