"""What the sentences on a fault claim. The move is the one that is faulted."""

from tests.support.coach.clauses import (
    has_every_point,
    is_void,
    jack_counts,
    leads,
    may_shoot,
    names_the_move,
)
from tests.support.coach.facts import JACK, SPADES, of_suit

CLAIMS = {
    "kept_unguarded": lambda facts, idea: [
        idea.other in facts.kept & facts.legal,
        facts.is_dangerous(idea.other),
        len(facts.low_spades(facts.kept)) == idea.count <= 3,
    ],
    "gave_up_guard": lambda facts, idea: [
        names_the_move(facts, idea),
        facts.low_spades(idea.cards) == set(idea.cards),
    ],
    "passed_guarded": lambda facts, idea: [
        facts.is_pass,
        idea.other in facts.move,
        len(facts.low_spades(facts.kept)) == idea.count >= 3,
    ],
    "kept_high": lambda facts, idea: [
        names_the_move(facts, idea),
        idea.other in facts.kept & facts.legal,
        facts.beats_most(idea.other),
    ],
    "missed_void": lambda facts, idea: [
        of_suit(facts.kept, idea.suit),
        of_suit(facts.mine, idea.suit) <= facts.legal,
        len(of_suit(facts.mine, idea.suit)) <= len(facts.move),
    ],
    "held_big": lambda facts, idea: [
        idea.other in facts.legal - facts.move,
        facts.is_big_spade(idea.other),
        not facts.tops(idea.other),
        facts.is_opponent(facts.winner),
    ],
    "played_big_to_win": lambda facts, idea: [
        idea.other == facts.card,
        facts.is_big_spade(facts.card),
        facts.tops(facts.card),
    ],
    "risked_catching": lambda facts, idea: [
        names_the_move(facts, idea),
        facts.tops(facts.card),
        facts.can_catch(facts.card, idea.other),
        facts.could_come(idea.other),
    ],
    "took_points": lambda facts, idea: [
        facts.tops(facts.card),
        not all(map(facts.tops, facts.legal)),
        facts.worth(*facts.on_table, facts.card) == idea.count > 0,
    ],
    "did_not_duck": lambda facts, idea: [
        idea.other == facts.best,
        facts.tops(facts.card),
        not all(map(facts.tops, facts.legal)),
    ],
    "missed_free_trick": lambda facts, idea: [
        not facts.after_me,
        idea.other in facts.legal - facts.move,
        facts.tops(idea.other),
        not any(map(facts.worth, [*facts.on_table, idea.other])),
    ],
    "led_into_void": lambda facts, idea: [
        facts.is_lead,
        facts.card.suit == idea.suit,
        is_void(facts, idea),
    ],
    "led_high": lambda facts, idea: [
        leads(facts, idea),
        not facts.loses_to_most(facts.card),
        any(map(facts.loses_to_most, facts.legal)),
    ],
    "missed_flush": lambda facts, idea: [
        facts.is_lead,
        facts.card.suit != SPADES,
        facts.is_big_spade(idea.other),
        any(idea.other in facts.above(card) for card in facts.legal),
    ],
    "hit_partner": lambda facts, idea: [
        idea.seats == (facts.winner,),
        facts.is_partner(facts.winner),
        facts.penalty(facts.card),
        not facts.tops(facts.card),
    ],
    "allowed_moon": lambda facts, idea: [has_every_point(facts, idea)],
    "missed_moon": lambda facts, idea: [may_shoot(facts)],
    "missed_jack": lambda facts, idea: [
        jack_counts(facts, idea),
        JACK in [*facts.mine, *facts.theirs, *facts.on_table],
    ],
}
