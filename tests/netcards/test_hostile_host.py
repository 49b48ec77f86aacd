"""A slice of the search, and proof that it finds each hole that is put back."""

from collections import Counter

import pytest

from netcards.game.game import Game
from netcards.game.motions import Motions
from netcards.player import duties
from netcards.player.proposals import Proposals
from netcards.protocol import moves
from tests.support.hostile_host import search
from tests.support.hostile_host.promises import Broken
from tests.support.hostile_host.search import against_a_guest, against_a_host


def test_every_promise_holds_against_a_hostile_host():
    counts = sum(map(against_a_host, range(24)), Counter())
    assert counts["ending: confirmed"] + counts["ending: finished, unconfirmed"] >= 12


def test_a_host_that_makes_no_attack_stops_nobody(monkeypatch):
    monkeypatch.setattr(search, "_plan", lambda host: [])
    counts = sum(map(against_a_host, range(8)), Counter())
    assert counts["ending: confirmed"] == 8


def test_every_promise_holds_against_a_hostile_guest():
    counts = sum(map(against_a_guest, range(3)), Counter())
    assert counts["ending, with a hostile guest: stalled"] <= 1


def one_key_is_a_majority(monkeypatch):
    monkeypatch.setattr(Motions, "has_quorum", lambda self, proposal, voters: bool(voters))


def those_voted_out_sign_the_result(monkeypatch):
    one_key_is_a_majority(monkeypatch)
    next_move = duties.next_move

    def sign_any_result(own_log, status, room, lateness):
        game = own_log.game
        if game.result and own_log.seat.me and not own_log.pending:
            return moves.Result(game.totals) if own_log.seat.me in game.unconfirmed else None
        return next_move(own_log, status, room, lateness)

    monkeypatch.setattr(duties, "next_move", sign_any_result)
    monkeypatch.setattr(Game, "_is_true_result", lambda game, key, result: bool(game.result))


def a_seedless_leave_deals_again(monkeypatch):
    breach = Game.breach
    monkeypatch.setattr(
        Game,
        "breach",
        lambda game, body: None if isinstance(body.move, moves.Leave) else breach(game, body),
    )


def any_finished_record_is_true(monkeypatch):
    one_key_is_a_majority(monkeypatch)
    monkeypatch.setattr(Game, "is_confirmed", property(lambda game: bool(game.confirmed)))


def leaving_counts_as_signing(monkeypatch):
    def is_confirmed(game):
        return game.confirmed and game.roster.have_played <= game.confirmed | game.roster.left

    monkeypatch.setattr(Game, "is_confirmed", property(is_confirmed))


def scripts_agree_to_every_new_deal(monkeypatch):
    monkeypatch.setattr(
        Proposals, "_allows_choosing_among_deals", lambda proposals, proposal: False
    )


@pytest.mark.parametrize(
    ("plant", "first_seed", "promise"),
    [
        (those_voted_out_sign_the_result, 0, "my signature"),
        (a_seedless_leave_deals_again, 10, "my cards"),
        (any_finished_record_is_true, 0, "one ending"),
        (leaving_counts_as_signing, 22, "one ending"),
        (scripts_agree_to_every_new_deal, 97, "cost a script"),
    ],
)
def test_the_search_finds_a_hole_that_is_put_back(plant, first_seed, promise, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(Broken, match=promise):
        for seed in range(first_seed, first_seed + 200):
            against_a_host(seed)
