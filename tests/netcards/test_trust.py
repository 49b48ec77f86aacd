"""What one player, a pair, or the lobby might try against a person's client, and how it answers."""

from contextlib import nullcontext

import pytest
from msgspec.structs import replace

from netcards.game import record
from netcards.game.deal import Step
from netcards.game.events import Proposal
from netcards.game.game import Breach
from netcards.hearts import Rules
from netcards.player.commands import Agree, CommandFailure, Sit, Unavailable
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.player.snapshot import Status
from netcards.protocol import entries, messages, moves
from netcards.protocol.fingerprint import game_words
from netcards.protocol.moves import Seated
from tests.support.followed_game import ONE_HAND, Follower, breach_of, playing, with_people
from tests.support.memory_game import MemoryGame


def offence_at(follower):
    with pytest.raises(LobbyFault) as fault:
        follower.catch_up()
    return fault.value.offence


# Who can carry a motion.


@pytest.mark.parametrize(
    ("people", "voters", "carries"),
    [(2, 1, True), (3, 1, False), (4, 1, False), (4, 2, True), (5, 2, False), (6, 3, True)],
)
def test_a_motion_needs_half_of_the_people(people, voters, carries):
    table = with_people(people, players=6)
    line = table.motion(*range(voters, people), by=range(voters))
    assert breach_of(table, line) == (None if carries else Breach.MINORITY_MOTION)


def test_people_who_were_voted_out_still_count():
    table = playing()
    table.carry(3)
    table.run(until=lambda: not table.game.deal.seat_awaiting_escrow).carry(2)
    assert breach_of(table, table.motion(1, by=[0])) is Breach.MINORITY_MOTION


def test_someone_waiting_for_their_seat_makes_up_the_number():
    table = playing()
    table.carry(2, 3)
    ann, _, chloe, _ = table.charter.players
    assert table.game.motions.voters(Proposal((1,)), waiting=[chloe]) == (ann, chloe)
    assert breach_of(table, table.motion(1, by=[0, 2])) is None


def test_someone_admitted_counts_only_after_committing():
    table = playing(Rules(hands=2, players=3))
    table.carry(2)
    zoe = table.newcomer("Zoé")
    table.carry(admit=Seated(2, zoe))
    assert table.game.motions.voters(Proposal((1,)), waiting=[zoe]) == ()
    table.run(until=lambda: table.game.sheets).seat_again(2, table.identity(zoe))
    table.make(2, table.seats[2].commit())
    assert table.game.motions.voters(Proposal((1,))) == (table.charter.players[0], zoe)


def test_one_of_four_cannot_unseat_the_others_and_is_told_why():
    table = playing()
    table.run(until=lambda: 0 not in table.game.deal.due)
    ann = Follower(table, attended=True, absent=(1, 2, 3))
    ann.wait(30)
    assert ann.shown.vote is None
    assert ann.shown.shortfall == (1, 2, table.charter.players[1:])
    with pytest.raises(Unavailable) as refusal:
        ann.do(Agree(Proposal((1, 2, 3))))
    assert (refusal.value.failure, ann.signed) == (CommandFailure.TOO_FEW_VOTERS, [])


@pytest.mark.parametrize("end", [False, True])
def test_a_lone_motion_is_the_lobbys_fault_and_costs_no_seat(end):
    table = playing()
    ann = Follower(table)
    length = len(table.lines)
    table.carry(0, 2, 3, by=[1], end=end)
    table.run()
    assert offence_at(ann) is LobbyOffence.UNFAIR_VOTE
    assert (len(ann.machine.seat.lines), ann.machine.is_done, ann.signed) == (length, False, [])


@pytest.mark.parametrize("attended", [False, True])
def test_someone_who_returns_to_a_game_that_ended_without_them_signs_nothing(attended):
    table = playing()
    table.carry(0)
    ann = Follower(table.run(), attended=attended)
    ann.do(Sit())
    assert (ann.machine.is_over, ann.machine.is_done, ann.signed) == (True, False, [])


def test_a_holder_who_learns_the_ending_late_signs_it():
    table = playing()
    table.strategies[0] = lambda move: None if isinstance(move, moves.Result) else move
    ann = Follower(table.run())
    assert (ann.signed, ann.machine.is_done) == ([moves.Result(table.game.totals)], False)
    ann.log_what_was_sent()
    assert ann.machine.is_done and table.game.is_confirmed


def test_a_result_from_someone_with_no_seat_does_not_count():
    table = playing()
    ann = table.seats[0]
    table.carry(0)
    for line in table.run().lines[len(ann.lines) :]:
        ann.read(line)
    table.post(ann.sign(moves.Result(table.game.totals)))
    assert [person.name for person in table.game.unconfirmed] == ["Ann"]


# Lost seeds.


def test_a_second_leave_without_a_seed_is_the_lobbys_fault():
    table = playing()
    ann = Follower(table)
    for seat in (1, 2):
        table.leave(seat, moves.Leave(table.stand_ins[seat], None))
    assert offence_at(ann) is LobbyOffence.UNFAIR_DEAL
    assert moves.Commit not in map(type, ann.signed)


def test_someone_who_lost_a_seed_that_the_hand_needs_waits_for_a_motion():
    table = MemoryGame(rules=ONE_HAND)
    table.run(until=lambda: table.game.deal.step is Step.SHUFFLE)
    ann = Follower(table, seeds={1: bytes(32)})
    assert (ann.signed, messages.Stand() in ann.sent) == ([], True)


def withhold_seeds(table, seats):
    """Each gives its seat to a bot with a false seed, which cannot be proved of two at once."""
    table.run(until=lambda: table.game.deal.board)
    for seat in seats:
        table.leave(seat, moves.Leave(table.stand_ins[seat], bytes(48)))
    table.run()


def test_a_script_deals_again_for_the_same_people_only_once():
    table = MemoryGame(rules=ONE_HAND)
    withhold_seeds(table, (2, 3))
    assert [Proposal.of(move) for move in Follower(table).signed] == [Proposal((2, 3))]
    table.carry(2, 3)
    for seat in (2, 3):
        table.seat_again(seat, table.identities[seat])
        table.make(seat, table.seats[seat].commit())
    withhold_seeds(table, (2, 3))
    assert Follower(table).signed == []
    ballot = Follower(table, attended=True).shown.vote
    assert (ballot.missing_seeds, ballot.cost_a_deal_before) == (table.charter.players[2:], True)


def test_a_yes_to_a_bot_finishing_the_hand_is_no_yes_to_a_new_deal():
    table = playing()
    ann = Follower(table, attended=True)
    ann.do(Agree(Proposal((1,))))
    table.leave(2, moves.Leave(table.stand_ins[2], None))
    ann.catch_up()
    assert sum(isinstance(move, moves.Motion) for move in ann.signed) == 1


def test_a_deal_that_others_drop_while_i_wait_for_my_seat_is_put_to_me():
    table = playing(Rules(hands=1, players=6))
    table.carry(0)
    ann = Follower(table, attended=True)
    ann.do(Sit())
    table.carry(1, 2)
    ann.catch_up()
    assert (ann.shown.status, ann.signed) == (Status.REPLACED, [])


def test_a_script_admits_nobody_once_a_cheat_has_been_barred():
    table = playing()
    table.leave(3)
    zoe = table.newcomer("Zoé")

    def follows_a_vote_to_admit():
        ann = Follower(table, absent=[3], knocking=[zoe])
        signatures, _, body = entries.parse(table.motion(admit=Seated(3, zoe)), entries.BODY)
        ann.receive(messages.Votes((messages.Tally(body, (None, *signatures[1:])),)))
        return body.move in ann.signed

    assert follows_a_vote_to_admit()
    table.make(2, moves.Reveal(None))
    table.run().carry(2)
    assert not follows_a_vote_to_admit()


# The lobby's bots.


def with_two_bots():
    table = MemoryGame(rules=ONE_HAND)
    for seat in (2, 3):
        table.leave(seat)
    return table.run(until=lambda: table.game.deal.board)


def test_the_first_proof_against_a_bot_is_the_lobbys_fault_until_the_game_moves():
    table = with_two_bots()
    ann = Follower(table)
    table.make(2, moves.Reveal(None))
    table.run()
    assert offence_at(ann) is LobbyOffence.BOT_CHEATED
    assert moves.Motion not in map(type, ann.signed)
    assert [type(move) for move in Follower(table, asked_to_resume=True).signed] == [moves.Motion]


def test_bots_that_reveal_no_seed_are_the_lobbys_fault():
    table = with_two_bots()
    ann = Follower(table)
    for seat in (2, 3):
        table.make(seat, moves.Reveal(None))
    table.run()
    assert offence_at(ann) is LobbyOffence.BOT_WITHHELD


def test_a_seed_that_a_person_left_to_a_silent_bot_is_not_charged_to_the_lobby():
    table = MemoryGame(rules=ONE_HAND)
    table.run(until=lambda: table.game.deal.due == {1} and table.game.deal.step is Step.SHUFFLE)
    table.leave(1)
    ann = Follower(table, attended=True)
    ann.wait(600)
    ann.wait(600)
    [ballot] = (each for each in ann.shown.offers if each.proposal == Proposal((1,)))
    assert ballot.missing_seeds == (table.charter.players[1],)


def test_bots_that_never_reveal_are_the_lobbys_fault_but_not_just_after_a_suspension():
    table = with_two_bots()
    for seat in (2, 3):
        table.strategies[seat] = lambda move: None if isinstance(move, moves.Reveal) else move
    ann = Follower(table.run())
    ann.wait(600)
    with pytest.raises(LobbyFault, match="bot_withheld"):
        ann.wait(10)


# What a lobby says of the log.


def test_a_lobby_cannot_pass_off_later_lines_as_the_past():
    table = playing()
    before = len(table.lines)
    head_before = table.game.log.head(before)
    table.carry(0)
    table.run(until=lambda: table.game.sheets)
    overstated = messages.Joined(1, len(table.lines), None, head_before)
    with pytest.raises(LobbyFault, match="forked"):
        Follower(table, joined=overstated)


def test_neither_a_player_nor_the_lobby_can_fill_the_log():
    table = playing()
    junk = table.seats[1].sign(moves.Release(bytes(48)))
    assert not table.game.would_take_effect(table.game.check(junk))
    ann = Follower(table)
    table.post(junk)
    assert offence_at(ann) is LobbyOffence.NONSENSE


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize(
    ("names", "is_fair"),
    [(("Ann", "ANN"), False), (("Max", "Ann"), False), (("Ann 2", "Ann"), True)],
)
def test_nobody_else_is_seated_under_my_name_unless_mine_is_numbered(version, names, is_fair):
    table = MemoryGame(version=version, names=(*names, "Chloé", "Dev"))
    with nullcontext() if is_fair else pytest.raises(LobbyFault, match="forged"):
        assert Follower(table).signed


def test_the_fingerprint_covers_everyone_who_is_finally_seated():
    table = MemoryGame()
    players = (*table.charter.players[:3], table.newcomer("Dev"))
    assert game_words(replace(table.charter, players=players)) != game_words(table.charter)
    assert game_words(Follower(table).shown.table.charter) == game_words(table.charter)


# Records.


def test_a_game_that_a_guest_rewrote_alone_is_a_false_record():
    table = MemoryGame(rules=ONE_HAND)
    table.carry(0, 2, 3, by=[1])
    with pytest.raises(record.BadRecord) as bad:
        record.load(record.dump(table.run().lines))
    assert (bad.value.failure, bad.value.line) == (record.RecordFailure.UNFAIR, 3)


def test_no_ending_after_someone_left_is_confirmed():
    table = playing(Rules(hands=2))
    table.run(until=lambda: table.game.deal.number == 2 and table.game.deal.board).leave(2)
    game = record.load(record.dump(table.run().lines)).game
    assert not game.is_confirmed
    assert [each[1:] for each in game.confirmations()][1:3] == [(True, False, 2), (False, True, 1)]


def test_a_cheat_who_was_admitted_under_a_friends_name_is_marked():
    table = MemoryGame(rules=Rules(hands=1, players=3))
    table.leave(2)
    table.carry(1, admit=Seated(1, table.newcomer("Bob")))
    table.seat_again(1, table.identities[-2])
    table.make(1, table.seats[1].commit())
    table.make(1, table.seats[1].commit())
    proof = table.run().game.verdict.proof
    assert (proof.signer.name, proof.was_admitted) == ("Bob", True)
