"""A gallery of dishonest players. Each is named for the right offence, and nobody else ever is."""

import pytest
from msgspec.structs import replace

from client.words import story
from netcards.cards import DECK, SUITS, Suit
from netcards.codec import Malformed
from netcards.deal import masks
from netcards.deal.primitives import encrypt
from netcards.hearts import IllegalMove, Reason
from netcards.table import events, log, moves, record
from netcards.table.charter import Charter
from netcards.table.deal import Step
from netcards.table.holding import Holding
from netcards.table.verdict import Offence
from scripts.circle import Circle


def holding(circle, seat):
    deal = circle.seats[seat].game.deal
    return Holding(deal, seat, circle.identities[seat].seed(deal.game, deal.serial))


def cheat(circle, seat, kind, tamper):
    circle.strategies[seat] = lambda move: tamper(move) if isinstance(move, kind) else move


def swapped(packed, first, second):
    points = list(masks.split(packed))
    points[first], points[second] = points[second], points[first]
    return b"".join(points)


def cards_played(circle):
    return sum(isinstance(event, events.Played) for event in circle.events)


def assert_caught(circle, seat, offence, after_cards):
    circle.run()
    for chair in [*circle.seats, circle.spectator]:
        proof = chair.game.verdict.proof
        assert (proof.seat, proof.signer) == (seat, circle.charter.players[seat])
        assert (proof.offence, chair.game.sheets) == (offence, ())
    named = [e.verdict.proof for e in circle.events if isinstance(e, events.Halted)]
    assert {proof.seat for proof in named} == {seat}
    assert cards_played(circle) <= after_cards
    assert record.load(record.dump(circle.lines)).game.verdict == circle.game.verdict


def a_card_not_held(circle, seat):
    return next(card for card in DECK[1:] if card not in holding(circle, seat).cards)


def pass_of_unheld_cards(circle, seat, _):
    return holding(circle, seat).pass_cards(holding(circle, (seat + 2) % 4).dealt[-3:])


# Each: the move that is falsified, how, the offence, and how many cards may fall before it shows.
GALLERY = {
    "seed not the committed one": (
        moves.Reveal, lambda c, s, m: moves.Reveal(bytes(32)), Offence.FALSE_SEED, 52),
    "stacked deck": (
        moves.Shuffle, lambda c, s, m: moves.Shuffle(swapped(m.points, 0, 1)),
        Offence.FALSE_SHUFFLE, 52),
    "duplicated card": (
        moves.Shuffle, lambda c, s, m: moves.Shuffle(m.points[:32] + m.points[:-32]),
        Offence.FALSE_SHUFFLE, 0),
    "open deck put back": (
        moves.Shuffle, lambda c, s, m: moves.Shuffle(b"".join(masks.open_deck())),
        Offence.FALSE_SHUFFLE, 0),
    "point off the curve": (
        moves.Shuffle, lambda c, s, m: moves.Shuffle(b"\xff" * 32 + m.points[32:]),
        Offence.FALSE_SHUFFLE, 0),
    "false unmask": (
        moves.Unmask, lambda c, s, m: moves.Unmask(masks.open_deck()[0] + m.points[32:]),
        Offence.FALSE_UNMASK, 52),
    "unmask that moves cards": (
        moves.Unmask, lambda c, s, m: moves.Unmask(swapped(m.points, 0, 3)),
        Offence.FALSE_UNMASK, 52),
    "false key": (
        moves.Commit, lambda c, s, m: replace(m, key=c.charter.players[s].box),
        Offence.FALSE_KEY, 0),
    "low-order key": (
        moves.Commit, lambda c, s, m: replace(m, key=bytes(32)), Offence.FALSE_KEY, 0),
    "copied key": (
        moves.Commit, lambda c, s, m: replace(m, key=holding(c, 3 - s).keys.public_key),
        Offence.FALSE_KEY, 0),
    "passing cards not held": (moves.Pass, pass_of_unheld_cards, Offence.FALSE_PASS, 52),
    "passing one card three times": (
        moves.Pass, lambda c, s, m: holding(c, s).pass_cards(holding(c, s).dealt[:1] * 3),
        Offence.FALSE_PASS, 0),
    "delivering a false key": (
        moves.Deliver, lambda c, s, m: moves.Deliver(encrypt(bytes(32), bytes(32))),
        Offence.FALSE_PASS, 0),
    "seal that hides a card": (
        moves.Seal, lambda c, s, m: replace(m, bits=m.bits ^ 1 << 40), Offence.FALSE_SEAL, 0),
    "seal with false hashes": (
        moves.Seal, lambda c, s, m: replace(m, hashes=m.hashes[:-16] + bytes(16)),
        Offence.FALSE_SEAL, 0),
    "card not held": (
        moves.Play, lambda c, s, m: holding(c, s).play(c.game.deal.board, a_card_not_held(c, s)),
        Offence.NOT_HELD, 3),
    "false opening": (
        moves.Play, lambda c, s, m: replace(m, openings=bytes(len(m.openings))),
        Offence.FALSE_OPENING, 3),
    "claim that is not certain": (
        moves.Play, lambda c, s, m: holding(c, s).claim(tuple(holding(c, s).cards)),
        Offence.CLAIM_UNCERTAIN, 3),
    "revealing to get a new deal": (
        moves.Seal, lambda c, s, m: moves.Reveal(holding(c, s).keys.seed), Offence.ABANDONED, 0),
}  # fmt: skip


@pytest.mark.parametrize("seat", [0, 2, 3])
@pytest.mark.parametrize("name", GALLERY)
def test_a_falsified_move(name, seat):
    kind, tamper, offence, after_cards = GALLERY[name]
    circle = Circle(seed=seat)
    cheat(circle, seat, kind, lambda move: tamper(circle, seat, move))
    assert_caught(circle, seat, offence, after_cards)


def first_chance(reason):
    """A circle in its first hand, a seat on turn, and a card of its own refused for `reason`."""
    for seed in range(200):
        circle = Circle(seed)
        while not circle.game.sheets and circle.step():
            for seat in circle.seats:
                view = seat.question()
                for card in view.cards if view and view.board else ():
                    try:
                        seat.play(card)
                    except IllegalMove as illegal:
                        if illegal.reason is reason:
                            return circle, view.seat, card
            if reason is Reason.POINTS_ON_FIRST_TRICK and cards_played(circle) > 3:
                break
    raise AssertionError(f"no deal allows {reason}")


@pytest.mark.parametrize(
    "reason",
    [
        Reason.LEAD_TWO_OF_CLUBS,
        Reason.FOLLOW_SUIT,
        Reason.HEARTS_NOT_BROKEN,
        Reason.POINTS_ON_FIRST_TRICK,
    ],
)
@pytest.mark.parametrize("keeps_seed", [False, True])
def test_an_illegal_card_is_refused_at_once_with_or_without_the_seed(reason, keeps_seed):
    circle, seat, card = first_chance(reason)
    fallen = cards_played(circle)
    circle.make(seat, holding(circle, seat).play(circle.game.deal.board, card))
    if keeps_seed:
        cheat(circle, seat, moves.Reveal, lambda move: None)
    assert_caught(circle, seat, Offence(reason.value), fallen)


def test_a_discard_that_leaves_out_its_proof():
    circle, seat, card = first_chance(Reason.FOLLOW_SUIT)
    circle.make(seat, moves.Play(str(card), holding(circle, seat).pads.open([card])))
    assert_caught(circle, seat, Offence.FALSE_OPENING, cards_played(circle))


def playing(seed=0):
    circle = Circle(seed)
    return circle.run(until=lambda: circle.game.deal.board)


@pytest.mark.parametrize("lands_on_its_turn", [False, True])
def test_out_of_turn_is_judged_by_the_log_that_was_cited(lands_on_its_turn):
    circle = playing()
    seat = (circle.game.deal.board.turn + 1) % 4
    card = min(holding(circle, seat).cards)
    early = circle.seats[seat].sign(holding(circle, seat).play(circle.game.deal.board, card))
    if lands_on_its_turn:
        circle.step()
    circle.post(early)
    assert_caught(circle, seat, Offence.OUT_OF_TURN, 1)


def test_two_seats_that_swap_cards_under_their_seals_are_caught_by_the_audit():
    circle = Circle(1)
    circle.run(until=lambda: circle.game.deal.step is Step.SEAL)
    ours, theirs = (circle.seats[seat]._holding for seat in (1, 2))
    swap = {max(ours.cards - SUITS[Suit.CLUBS]), max(theirs.cards - SUITS[Suit.CLUBS])}
    for own in (ours, theirs):
        own.cards ^= swap
        own.dealt, own.received = own.passed, tuple(own.cards)
    circle.run()
    assert cards_played(circle) == 52
    assert (circle.game.verdict.proof.seat, circle.game.sheets) == (1, ())
    assert circle.game.verdict.proof.offence is Offence.FALSE_SEAL


def test_a_withheld_seed_proves_nothing_and_only_a_vote_deals_again():
    circle = Circle()
    cheat(circle, 2, moves.Reveal, lambda move: None)
    circle.run()
    assert (cards_played(circle), circle.game.sheets, circle.game.deal.due) == (52, (), {2})
    for voter in (0, 1, 3):
        assert circle.game.deal.serial == 1
        circle.make(voter, moves.Vote((2,)))
    [verdict] = circle.game.voided
    assert (verdict.proof, verdict.silent) == (None, (2,))
    assert (circle.game.deal.serial, circle.game.deal.number) == (2, 1)
    circle.strategies.clear()
    circle.seat_again(2, circle.identities[6])
    assert circle.run().game.result.winners


def test_an_honest_seat_is_not_blamed_for_what_a_silent_cheat_handed_it():
    circle = Circle()
    tamper = {moves.Shuffle: moves.Shuffle(b"".join(masks.open_deck())), moves.Reveal: None}
    circle.strategies[1] = lambda move: tamper.get(type(move), move)
    circle.run()
    for voter in (0, 2, 3):
        circle.make(voter, moves.Vote((1,), end=True))
    assert [(void.proof, void.silent) for void in circle.game.voided] == [(None, (1,))]
    assert circle.game.result.winners == ()


def test_a_stand_in_given_a_false_seed_is_not_named():
    circle = playing()
    circle.make(1, moves.HandOver(bytes(48)))
    circle.seat_again(1, circle.identities[5])
    verdict = circle.run().game.verdict
    assert (verdict.proof, verdict.silent) == (None, (1,))


def test_a_stand_in_that_cheats_is_not_called_by_a_name_that_the_lobby_chose():
    circle = playing()
    circle.make(1, circle.seats[1].hand_over())
    circle.seat_again(1, circle.identities[5])
    circle.make(1, moves.Reveal(bytes(32)))
    sentence = story.verdict(circle.run().game.verdict, circle.charter.players)
    assert sentence.startswith("The bot standing in for Bob cheated")


def test_two_players_cannot_be_given_one_name():
    charter = Circle().charter
    ann, bob = charter.players[:2]
    twins = charter.line().replace(f'"{bob.name}"', f'"{ann.name.upper()}"')
    with pytest.raises(Malformed, match="same name"):
        Charter.parse(twins)


def test_a_stand_in_is_not_named_for_its_players_false_seal():
    circle = Circle()
    circle.run(until=lambda: circle.game.deal.step is Step.SEAL)
    honest = circle.seats[0].duty()
    circle.make(0, replace(honest, bits=honest.bits ^ 1 << 9))
    circle.make(0, circle.seats[0].hand_over())
    circle.seat_again(0, circle.identities[4])
    assert_caught(circle, 0, Offence.FALSE_SEAL, 0)


def test_an_honest_card_overtaken_by_a_reveal_is_no_offence():
    circle = playing()
    turn = circle.game.deal.board.turn
    seat = circle.seats[turn]
    in_flight = seat.sign(seat.play(DECK[0]))
    other = (turn + 1) % 4
    circle.make(other, moves.Reveal(holding(circle, other).keys.seed))
    circle.post(in_flight)
    assert_caught(circle, other, Offence.ABANDONED, 0)


def test_a_lobby_that_repeats_every_entry_changes_nothing():
    circle = Circle()
    while not circle.game.sheets and circle.step():
        circle.post(circle.lines[-1])
    assert (len(circle.game.sheets), circle.game.verdict, cards_played(circle)) == (1, None, 52)


def test_a_retired_key_signs_nothing():
    circle = playing()
    circle.make(0, circle.seats[0].hand_over())
    length = len(circle.lines)
    body = log.Body(0, length, circle.game.log.head(length), moves.Reveal(None))
    with pytest.raises(log.Forged):
        circle.spectator.read(log.sign(circle.identities[0], body))
