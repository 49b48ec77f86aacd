"""A gallery of dishonest players. Each is named for the right offence, and nobody else ever is."""

import pytest
from msgspec.structs import replace

from client.text import narration
from netcards.cards import DECK, SUITS, Suit
from netcards.crypto import masks
from netcards.crypto.primitives import encrypt
from netcards.game import events, record
from netcards.game.deal import Step
from netcards.game.seat_secrets import SeatSecrets
from netcards.game.verdict import Offence
from netcards.hearts import IllegalMove, Reason, Rules
from netcards.protocol import moves
from tests.support.memory_game import MemoryGame


def secrets(table, seat):
    deal = table.seats[seat].game.deal
    return SeatSecrets(deal, seat, table.identities[seat].seed(deal.game_id, deal.serial))


def cheat(table, seat, kind, tamper):
    table.strategies[seat] = lambda move: tamper(move) if isinstance(move, kind) else move


def swapped(packed, first, second):
    points = list(masks.split(packed))
    points[first], points[second] = points[second], points[first]
    return b"".join(points)


def cards_played(table):
    return sum(isinstance(event, events.Played) for event in table.events)


def assert_caught(table, seat, offence, after_cards):
    table.run()
    for chair in [*table.seats, table.spectator]:
        proof = chair.game.verdict.proof
        assert (proof.seat, proof.signer) == (seat, table.charter.players[seat])
        assert (proof.offence, chair.game.sheets) == (offence, ())
    named = [e.verdict.proof for e in table.events if isinstance(e, events.Halted)]
    assert {proof.seat for proof in named} == {seat}
    assert cards_played(table) <= after_cards
    assert record.load(record.dump(table.lines)).game.verdict == table.game.verdict


def a_card_not_held(table, seat):
    return next(
        card for card in table.game.rules.deck[1:] if card not in secrets(table, seat).cards
    )


def pass_of_unheld_cards(table, seat, _):
    return secrets(table, seat).pass_cards(secrets(table, (seat + 2) % len(table.seats)).dealt[-3:])


# Each: the move that is falsified, how, the offence, and how many cards may fall before it shows
# (None: only those before the cheat's in the first trick).
GALLERY = {
    "seed not the committed one": (
        moves.Reveal,
        lambda c, s, m: moves.Reveal(bytes(32)),
        Offence.FALSE_SEED,
        52,
    ),
    "stacked deck": (
        moves.Shuffle,
        lambda c, s, m: replace(m, points=swapped(m.points, 0, 1)),
        Offence.FALSE_SHUFFLE,
        52,
    ),
    "duplicated card": (
        moves.Shuffle,
        lambda c, s, m: replace(m, points=m.points[:32] + m.points[:-32]),
        Offence.FALSE_SHUFFLE,
        0,
    ),
    "open deck put back": (
        moves.Shuffle,
        lambda c, s, m: replace(m, points=b"".join(c.game.deal.decks[0])),
        Offence.FALSE_SHUFFLE,
        0,
    ),
    "point off the curve": (
        moves.Shuffle,
        lambda c, s, m: replace(m, points=b"\xff" * 32 + m.points[32:]),
        Offence.FALSE_SHUFFLE,
        0,
    ),
    "false unmask": (
        moves.Unmask,
        lambda c, s, m: moves.Unmask(c.game.deal.decks[0][0] + m.points[32:]),
        Offence.FALSE_UNMASK,
        52,
    ),
    "unmask that moves cards": (
        moves.Unmask,
        lambda c, s, m: moves.Unmask(swapped(m.points, 0, len(c.seats) - 1)),
        Offence.FALSE_UNMASK,
        52,
    ),
    "false key": (
        moves.Commit,
        lambda c, s, m: replace(m, key=c.charter.players[s].box),
        Offence.FALSE_KEY,
        0,
    ),
    "low-order key": (
        moves.Commit,
        lambda c, s, m: replace(m, key=bytes(32)),
        Offence.FALSE_KEY,
        0,
    ),
    "copied key": (
        moves.Commit,
        lambda c, s, m: replace(m, key=secrets(c, (s + 1) % len(c.seats)).keys.public_key),
        Offence.FALSE_KEY,
        0,
    ),
    "passing cards not held": (moves.Pass, pass_of_unheld_cards, Offence.FALSE_PASS, 52),
    "passing one card three times": (
        moves.Pass,
        lambda c, s, m: secrets(c, s).pass_cards(secrets(c, s).dealt[:1] * 3),
        Offence.FALSE_PASS,
        0,
    ),
    "delivering a false key": (
        moves.Deliver,
        lambda c, s, m: moves.Deliver(encrypt(bytes(32), bytes(32))),
        Offence.FALSE_PASS,
        0,
    ),
    "seal that hides a card": (
        moves.Seal,
        lambda c, s, m: replace(m, bits=m.bits ^ 1 << 40),
        Offence.FALSE_SEAL,
        0,
    ),
    "seal with false hashes": (
        moves.Seal,
        lambda c, s, m: replace(m, hashes=m.hashes[:-16] + bytes(16)),
        Offence.FALSE_SEAL,
        0,
    ),
    "card not held": (
        moves.Play,
        lambda c, s, m: secrets(c, s).play(c.game.deal.board, a_card_not_held(c, s)),
        Offence.NOT_HELD,
        None,
    ),
    "false opening": (
        moves.Play,
        lambda c, s, m: replace(m, openings=bytes(len(m.openings))),
        Offence.FALSE_OPENING,
        None,
    ),
    "claim that is not certain": (
        moves.Play,
        lambda c, s, m: secrets(c, s).claim(tuple(secrets(c, s).cards)),
        Offence.CLAIM_UNCERTAIN,
        None,
    ),
    "revealing to get a new deal": (
        moves.Seal,
        lambda c, s, m: moves.Reveal(secrets(c, s).keys.seed),
        Offence.ABANDONED,
        0,
    ),
}


@pytest.mark.parametrize(("players", "seat"), [(4, 3), (3, 1), (6, 0)])
@pytest.mark.parametrize("name", GALLERY)
def test_a_falsified_move(name, players, seat):
    kind, tamper, offence, after_cards = GALLERY[name]
    table = MemoryGame(seat, Rules(50, players=players))
    cheat(table, seat, kind, lambda move: tamper(table, seat, move))
    if kind is moves.Reveal:
        # The audit does not wait for the last seed, so the false one comes first.
        table.run(until=lambda: table.game.deal.step is Step.REVEAL)
        table.make(seat, tamper(table, seat, None))
    assert_caught(table, seat, offence, players - 1 if after_cards is None else after_cards)


def first_chance(reason):
    """A game in its first hand, a seat on turn, and a card of its own refused for `reason`."""
    for seed in range(200):
        table = MemoryGame(seed)
        while not table.game.sheets and table.step():
            for seat in table.seats:
                view = seat.question()
                for card in view.cards if view and view.board else ():
                    try:
                        seat.play(card)
                    except IllegalMove as illegal:
                        if illegal.reason is reason:
                            return table, view.seat, card
            if reason is Reason.POINTS_ON_FIRST_TRICK and cards_played(table) > 3:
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
    table, seat, card = first_chance(reason)
    fallen = cards_played(table)
    table.make(seat, secrets(table, seat).play(table.game.deal.board, card))
    if keeps_seed:
        cheat(table, seat, moves.Reveal, lambda move: None)
    assert_caught(table, seat, Offence(reason.value), fallen)


def test_a_discard_that_leaves_out_its_proof():
    table, seat, card = first_chance(Reason.FOLLOW_SUIT)
    table.make(seat, moves.Play(str(card), secrets(table, seat).pads.open([card])))
    assert_caught(table, seat, Offence.FALSE_OPENING, cards_played(table))


def playing(**options):
    table = MemoryGame(**options)
    return table.run(until=lambda: table.game.deal.board)


@pytest.mark.parametrize("lands_on_its_turn", [False, True])
def test_out_of_turn_is_judged_by_the_log_that_was_cited(lands_on_its_turn):
    table = playing()
    seat = (table.game.deal.board.turn + 1) % 4
    card = min(secrets(table, seat).cards)
    early = table.seats[seat].sign(secrets(table, seat).play(table.game.deal.board, card))
    if lands_on_its_turn:
        table.step()
    table.post(early)
    assert_caught(table, seat, Offence.OUT_OF_TURN, 1)


def test_two_seats_that_swap_cards_under_their_seals_are_caught_by_the_audit():
    table = MemoryGame(1)
    table.run(until=lambda: table.game.deal.step is Step.SEAL)
    ours, theirs = (table.seats[seat].secrets for seat in (1, 2))
    swap = {max(ours.cards - SUITS[Suit.CLUBS]), max(theirs.cards - SUITS[Suit.CLUBS])}
    for own in (ours, theirs):
        own.cards ^= swap
        own.dealt, own.received = own.passed, tuple(own.cards)
    table.run()
    assert cards_played(table) == 52
    assert (table.game.verdict.proof.seat, table.game.sheets) == (1, ())
    assert table.game.verdict.proof.offence is Offence.FALSE_SEAL


def test_an_honest_card_overtaken_by_a_reveal_is_no_offence():
    table = playing()
    turn = table.game.deal.board.turn
    seat = table.seats[turn]
    in_flight = seat.sign(seat.play(DECK[0]))
    other = (turn + 1) % 4
    table.make(other, moves.Reveal(secrets(table, other).keys.seed))
    table.post(in_flight)
    assert_caught(table, other, Offence.ABANDONED, 0)


def test_a_lobby_that_repeats_every_entry_changes_nothing():
    table = MemoryGame()
    while not table.game.sheets and table.step():
        table.post(table.lines[-1])
    assert (len(table.game.sheets), table.game.verdict, cards_played(table)) == (1, None, 52)


def test_two_withheld_seeds_prove_nothing_and_only_a_vote_deals_again():
    table = MemoryGame(rules=Rules(hands=1))
    for seat in (2, 3):
        cheat(table, seat, moves.Reveal, lambda move: None)
    table.run()
    assert (cards_played(table), table.game.sheets, table.game.deal.due) == (52, (), {2, 3})
    table.carry(2, 3)
    [verdict] = table.game.voided
    assert (verdict.proof, verdict.silent) == (None, (2, 3))
    assert (table.game.deal.serial, table.game.deal.number) == (2, 1)
    assert table.run().game.result.winners


def test_an_honest_seat_is_not_blamed_for_what_two_silent_cheats_handed_it():
    table = MemoryGame()
    cheat(
        table, 1, moves.Shuffle, lambda move: replace(move, points=b"".join(masks.unmasked_deck()))
    )
    table.run(until=lambda: len(table.game.deal.decks) > 2)
    for seat in (1, 2):
        cheat(table, seat, moves.Reveal, lambda move: None)
    table.run().carry(1, 2, end=True)
    assert [(void.proof, void.silent) for void in table.game.voided] == [(None, (1, 2))]
    assert table.game.result.winners == ()


def test_a_bot_that_cheats_is_not_called_by_a_name_that_the_lobby_chose():
    table = playing()
    table.leave(1)
    table.make(1, moves.Reveal(bytes(32)))
    sentence = narration.verdict(table.run().game.verdict, table.charter.players)
    assert "bot in seat 2 cheated" in sentence and "Elsa" not in sentence


def test_a_bot_is_not_named_for_the_false_seal_of_the_person_before_it():
    table = MemoryGame()
    table.run(until=lambda: table.game.deal.step is Step.SEAL)
    honest = table.seats[0].duty()
    table.make(0, replace(honest, bits=honest.bits ^ 1 << 9))
    table.leave(0)
    assert_caught(table, 0, Offence.FALSE_SEAL, 0)


def test_a_key_that_has_left_its_seat_cannot_stop_the_hand():
    table = playing()
    ann = table.seats[0]
    table.leave(0)
    table.post(ann.sign(moves.Reveal(None)))
    assert not table.game.deal.halted
