"""The claims that several of the coach's sentences make."""

from tests.support.coach.facts import JACK, of_suit


def names_the_move(facts, idea):
    return bool(idea.cards) and set(idea.cards) <= facts.move


def ducks(facts, idea):
    return idea.other == facts.best and facts.card.suit == facts.led and not facts.tops(facts.card)


def ducks_by_choice(facts, idea):
    return ducks(facts, idea) and any(map(facts.tops, facts.legal))


def discards(facts, idea):
    is_discard = facts.led is not None and not of_suit(facts.mine, facts.led)
    return is_discard and names_the_move(facts, idea)


def leads(facts, idea):
    return facts.is_lead and names_the_move(facts, idea)


def avoids(facts, suit):
    return facts.is_lead and facts.card.suit != suit and bool(of_suit(facts.legal, suit))


def is_highest(facts, cards):
    return facts.is_equal(facts.card, max(cards))


def is_void(facts, idea):
    [seat] = idea.seats
    is_known = facts.showed_out(seat, idea.suit) and not of_suit(facts.hands[seat], idea.suit)
    return is_known and seat in facts.after_me and any(map(facts.penalty, facts.theirs))


def voids(facts, idea, left=0):
    return bool(of_suit(facts.move, idea.suit)) and len(of_suit(facts.kept, idea.suit)) <= left


def may_shoot(facts):
    return not any(facts.has_points(seat) for seat in facts.rules.seats if facts.is_opponent(seat))


def has_every_point(facts, idea):
    takers = {seat for seat in facts.rules.seats if facts.has_points(seat)}
    return takers == set(idea.seats) == facts.side(idea.seats[0]) and facts.me not in takers


def is_rival(facts, idea):
    totals = [facts.view.totals[seat] for seat in facts.rules.seats if facts.is_opponent(seat)]
    return all(
        facts.is_opponent(seat) and facts.view.totals[seat] == min(totals) for seat in idea.seats
    )


def holds_back_points(facts):
    losers = [card for card in facts.legal if not facts.tops(card)]
    return facts.card in losers and any(
        facts.worth(card) > facts.worth(facts.card) for card in losers
    )


def reaches_target(facts, idea, card):
    is_to_target = not facts.rules.hands and idea.count == facts.rules.target
    total = facts.total(facts.winner) + facts.worth(*facts.on_table, card)
    return is_to_target and idea.seats == (facts.winner,) and total >= facts.rules.target


def opponents_totals(facts):
    return [facts.total(seat) for seat in facts.rules.seats if facts.is_opponent(seat)]


def jack_counts(facts, idea):
    return facts.rules.jack_of_diamonds and idea.other == JACK


def no_bonus_is_open(facts):
    sides_with_tricks = {
        frozenset(facts.side(seat)) for seat in facts.rules.seats if facts.taken_by(seat)
    }
    all_have_tricks = all(facts.taken_by(seat) for seat in facts.rules.seats)
    is_sun_open = facts.rules.sun and len(sides_with_tricks) < 2
    return not is_sun_open and (all_have_tricks or not facts.rules.zero_tricks_bonus)
