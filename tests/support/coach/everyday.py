"""What the sentences on passing, leading, following and discarding claim."""

from tests.support.coach.clauses import (
    avoids,
    discards,
    ducks,
    ducks_by_choice,
    is_highest,
    is_void,
    leads,
    names_the_move,
    no_bonus_is_open,
    voids,
)
from tests.support.coach.facts import HEARTS, SPADES, of_suit

CLAIMS = {
    "only_card": lambda facts, idea: [facts.legal == facts.move],
    "all_alike": lambda facts, idea: [facts.is_equal(card, facts.card) for card in facts.legal],
    "all_winners": lambda facts, idea: [facts.is_lead, not any(map(facts.above, facts.mine))],
    "nothing_at_stake": lambda facts, idea: [
        not any(map(facts.worth, [*facts.mine, *facts.theirs, *facts.on_table])),
        no_bonus_is_open(facts),
    ],
    "pass_unguarded": lambda facts, idea: [
        facts.is_pass,
        names_the_move(facts, idea),
        any(map(facts.is_big_spade, idea.cards)),
        len(of_suit(idea.cards, SPADES)) == len(idea.cards),
        len(facts.low_spades(facts.mine)) == idea.count <= 3,
    ],
    "pass_catchers": lambda facts, idea: [
        facts.is_pass,
        names_the_move(facts, idea),
        all(facts.can_catch(card, idea.other) for card in idea.cards),
    ],
    "pass_big": lambda facts, idea: [
        facts.is_pass,
        names_the_move(facts, idea),
        facts.worth(*idea.cards) == idea.count > 0,
    ],
    "pass_high_hearts": lambda facts, idea: [
        facts.is_pass,
        names_the_move(facts, idea),
        all(card.suit == HEARTS and facts.beats_most(card) for card in idea.cards),
    ],
    "pass_high_cards": lambda facts, idea: [
        facts.is_pass,
        names_the_move(facts, idea),
        all(map(facts.beats_most, idea.cards)),
    ],
    "keep_guarded": lambda facts, idea: [
        idea.other in facts.kept,
        facts.is_dangerous(idea.other),
        len(facts.low_spades(facts.kept)) == idea.count >= 3,
    ],
    "void_for_big": lambda facts, idea: [
        voids(facts, idea, left=0 if facts.is_pass else 1),
        facts.out(idea.suit),
        idea.other in facts.kept,
        idea.other.suit != idea.suit,
        facts.is_dangerous(idea.other),
    ],
    "void_suit": lambda facts, idea: [
        voids(facts, idea),
        facts.out(idea.suit),
        len(facts.kept) > 1,
    ],
    "shorten_suit": lambda facts, idea: [
        voids(facts, idea, left=1),
        of_suit(facts.kept, idea.suit),
        facts.out(idea.suit),
    ],
    "keep_guards": lambda facts, idea: [
        idea.other in facts.kept,
        facts.is_dangerous(idea.other),
        facts.low_spades(facts.kept),
        not facts.low_spades(facts.move),
    ],
    "keep_safe_spades": lambda facts, idea: [
        facts.card.suit != SPADES,
        of_suit(facts.mine, SPADES),
        facts.is_big_spade(idea.other),
        all(idea.other in facts.above(card) for card in of_suit(facts.mine, SPADES)),
    ],
    "keep_exit": lambda facts, idea: [
        names_the_move(facts, idea),
        idea.other in of_suit(facts.kept, facts.card.suit),
        idea.other < facts.card,
        facts.loses_to_most(idea.other),
    ],
    "high_while_safe": lambda facts, idea: [
        names_the_move(facts, idea),
        facts.card.suit == idea.suit,
        facts.beats_most(facts.card),
        len(facts.out(idea.suit)) == idea.count >= facts.rules.players,
        not any(facts.showed_out(seat, idea.suit) for seat in facts.after_me),
    ],
    "safe_high_spade": lambda facts, idea: [
        names_the_move(facts, idea),
        facts.card.suit == SPADES,
        facts.is_big_spade(idea.other),
        idea.other < facts.card,
        idea.other not in facts.really_after_me(),
        not facts.could_come(idea.other),
    ],
    "shed_catcher": lambda facts, idea: [
        names_the_move(facts, idea),
        facts.can_catch(facts.card, idea.other),
        not (facts.tops(facts.card) and facts.after_me),
    ],
    "risk_big": lambda facts, idea: [
        names_the_move(facts, idea),
        facts.is_big_spade(facts.card),
        any(map(facts.could_come, facts.above(facts.card))),
    ],
    "flush": lambda facts, idea: [
        leads(facts, idea),
        facts.is_big_spade(idea.other),
        idea.other in facts.above(facts.card),
    ],
    "lead_big": lambda facts, idea: [
        leads(facts, idea),
        facts.is_big_spade(facts.card),
        facts.out(SPADES),
        not facts.below(facts.card),
    ],
    "exit": lambda facts, idea: [
        leads(facts, idea),
        facts.card.suit == idea.suit,
        facts.out(idea.suit),
        not facts.below(facts.card),
    ],
    "lead_low": lambda facts, idea: [
        leads(facts, idea),
        facts.card.suit == idea.suit,
        facts.loses_to_most(facts.card),
    ],
    "lead_while_beatable": lambda facts, idea: [
        leads(facts, idea),
        idea.other in facts.above(facts.card),
    ],
    "best_chance_to_lose": lambda facts, idea: [
        leads(facts, idea),
        facts.above(facts.card),
        all(len(facts.above(card)) <= len(facts.above(facts.card)) for card in facts.legal),
    ],
    "avoid_void": lambda facts, idea: [avoids(facts, idea.suit), is_void(facts, idea)],
    "avoid_dead_suit": lambda facts, idea: [
        avoids(facts, idea.suit),
        not facts.out(idea.suit),
        facts.out(facts.card.suit),
    ],
    "avoid_catching": lambda facts, idea: [
        avoids(facts, SPADES),
        idea.cards[0] in facts.mine,
        all(facts.can_catch(card, idea.other) for card in of_suit(facts.mine, SPADES)),
    ],
    "avoid_hearts": lambda facts, idea: [
        avoids(facts, HEARTS),
        all(map(facts.beats_most, of_suit(facts.mine, HEARTS))),
    ],
    "duck_points": lambda facts, idea: [
        ducks_by_choice(facts, idea),
        facts.worth(*facts.on_table) == idea.count > 0,
    ],
    "duck_big": lambda facts, idea: [
        ducks_by_choice(facts, idea),
        facts.is_big_spade(idea.cards[0]),
        facts.could_come(idea.cards[0]),
    ],
    "duck_void": lambda facts, idea: [
        ducks_by_choice(facts, idea),
        idea.suit == facts.led,
        is_void(facts, idea),
    ],
    "duck_risk": lambda facts, idea: [
        ducks_by_choice(facts, idea),
        any(facts.penalty(card) and facts.could_come(card) for card in facts.theirs),
        facts.finished or facts.rules.first_trick_points,
    ],
    "duck_lead": lambda facts, idea: [ducks_by_choice(facts, idea), facts.kept],
    "duck_high": lambda facts, idea: [
        ducks(facts, idea),
        is_highest(facts, [card for card in facts.legal if not facts.tops(card)]),
        min(facts.legal) < facts.card,
    ],
    "drop_big": lambda facts, idea: [
        ducks(facts, idea),
        names_the_move(facts, idea),
        facts.is_big_spade(facts.card),
        facts.is_opponent(facts.winner),
    ],
    "hold_big": lambda facts, idea: [
        idea.other in facts.legal - facts.move,
        facts.is_big_spade(idea.other),
        facts.tops(idea.other),
    ],
    "stay_below_big": lambda facts, idea: [
        facts.is_big_spade(idea.other),
        facts.could_come(idea.other),
        facts.card < idea.other < max(facts.legal),
        facts.led == SPADES,
    ],
    "take_last": lambda facts, idea: [
        names_the_move(facts, idea),
        not facts.after_me,
        facts.tops(facts.card),
        not any(map(facts.worth, [*facts.on_table, facts.card])),
    ],
    "take_cheaply": lambda facts, idea: [
        names_the_move(facts, idea),
        facts.tops(facts.card),
        facts.worth(*facts.on_table, facts.card) == idea.count > 0,
        idea.other in facts.legal,
        not facts.tops(idea.other),
    ],
    "first_trick": lambda facts, idea: [
        names_the_move(facts, idea),
        not facts.finished,
        not facts.rules.first_trick_points,
    ],
    "win_anyway": lambda facts, idea: [
        not facts.after_me,
        all(map(facts.tops, facts.legal)),
        is_highest(facts, facts.legal),
    ],
    "cheapest_win": lambda facts, idea: [
        all(map(facts.tops, facts.legal)),
        not facts.above(min(facts.legal)) & facts.really_after_me(),
        facts.worth(facts.card) == min(map(facts.worth, facts.legal)),
    ],
    "cannot_duck_low": lambda facts, idea: [
        idea.other == facts.best,
        all(map(facts.tops, facts.legal)),
        facts.is_equal(facts.card, min(facts.legal)),
        any(map(facts.could_come, facts.above(facts.card))),
    ],
    "cannot_duck_high": lambda facts, idea: [
        idea.other == facts.best,
        all(map(facts.tops, facts.legal)),
        is_highest(facts, facts.legal),
    ],
    "dump_big": lambda facts, idea: [
        discards(facts, idea),
        idea.suit == facts.led,
        facts.is_big_spade(facts.card),
    ],
    "dump_high_heart": lambda facts, idea: [
        discards(facts, idea),
        facts.card.suit == HEARTS,
        facts.beats_most(facts.card),
    ],
    "dump_winner": lambda facts, idea: [
        discards(facts, idea),
        facts.card.suit == idea.suit,
        facts.beats_most(facts.card),
    ],
    "dump_dead_suit": lambda facts, idea: [
        discards(facts, idea),
        facts.card.suit == idea.suit,
        not facts.out(idea.suit),
    ],
    "dump_riskiest": lambda facts, idea: [
        discards(facts, idea),
        all(facts.chance_to_win(card) <= facts.chance_to_win(facts.card) for card in facts.mine),
    ],
    "give_points": lambda facts, idea: [
        not facts.tops(facts.card),
        facts.is_opponent(facts.winner),
        facts.worth(facts.card) == idea.count > 0,
    ],
}
