"""How seats change hands, and each way of abusing that."""

import pytest
from msgspec.structs import replace

from netcards.game import events, record
from netcards.game.deal import Step
from netcards.game.events import Proposal
from netcards.game.verdict import Offence
from netcards.hearts import Rules
from netcards.player.seat import Seat
from netcards.protocol import entries, log, moves
from netcards.protocol.moves import Seated
from tests.support.memory_game import MemoryGame

AFTER_THE_SHUFFLES = [Step.UNMASK, Step.PASS, Step.DELIVER, Step.SEAL, Step.PLAY, Step.REVEAL]


def at(step, players=4, target=50):
    table = MemoryGame(5, Rules(target, players=players))
    return table.run(until=lambda: table.game.deal.step is step)


def first_hand(table):
    return table.run(until=lambda: table.game.sheets).game.sheets[0]


def named(table):
    """Who is named, and for what. Everyone agrees on it, and so does the record."""
    table.run()
    games = [seat.game for seat in table.seats] + [record.load(record.dump(table.lines)).game]
    [proof] = {game.verdict.proof for game in games}
    return proof.signer.name, proof.offence


def holders(table):
    return [holder.name for holder in table.game.roster.holders]


@pytest.mark.parametrize("how", ["leaves", "is voted out", "has lost its seed"])
@pytest.mark.parametrize(
    ("step", "players"),
    [*((step, 4) for step in AFTER_THE_SHUFFLES), (Step.PLAY, 3), (Step.PASS, 6)],
)
def test_a_bot_finishes_the_same_hand(how, step, players):
    table = at(step, players)
    commitments = dict(table.game.deal.commits)
    if how == "is voted out":
        table.carry(1)
    else:
        table.leave(1, moves.Leave(table.stand_ins[1], None) if "lost" in how else None)
    sheet = first_hand(table)
    assert sheet.commitments == tuple(commitments[seat].commitment for seat in range(players))
    assert (table.game.voided, sheet.players[1].hosted) == ([], step is not Step.REVEAL)


def test_quitting_before_the_last_card_buys_no_new_deal():
    table = at(Step.PLAY)
    table.run(until=lambda: len(table.game.deal.board.unplayed) == 1)
    board = table.game.deal.board
    table.carry(board.turn)
    assert first_hand(table).board == board.after(*board.unplayed)


@pytest.mark.parametrize("reveal", [None, moves.Reveal(None)])
@pytest.mark.parametrize("is_bot", [False, True])
def test_a_withheld_seed_stops_nothing(reveal, is_bot):
    table = at(Step.PLAY)
    if is_bot:
        table.leave(0)
    seed = table.seats[0].secrets.keys.seed
    table.strategies[0] = lambda move: reveal if isinstance(move, moves.Reveal) else move
    assert (first_hand(table).seeds[0], table.game.voided) == (seed, [])


def test_a_cheat_who_withholds_its_seed_is_named_and_barred_all_the_same():
    table = MemoryGame()

    def stack(move):
        if isinstance(move, moves.Shuffle):
            return replace(move, points=move.points[32:64] + move.points[:32] + move.points[64:])
        return None if isinstance(move, moves.Reveal) else move

    table.strategies[1] = stack
    assert named(table) == ("Bob", Offence.FALSE_SHUFFLE)
    bob = table.seats[1]
    table.carry(1)
    table.post(bob.sign(bob.commit()))
    assert (holders(table)[1], table.game.deal.commits) == ("Elsa", {})


@pytest.mark.parametrize("then", ["reveals", "withholds", "quits"])
def test_a_false_escrow(then):
    table = MemoryGame()

    def cheat(move):
        if isinstance(move, moves.Shuffle):
            return replace(move, escrow=bytes(32))
        return None if then == "withholds" and isinstance(move, moves.Reveal) else move

    table.strategies[1] = cheat
    if then == "quits":
        table.run(until=lambda: table.game.deal.board).carry(1)
    assert named(table) == ("Bob", Offence.FALSE_ESCROW)


def test_a_false_release():
    table = at(Step.PLAY)
    table.carry(1)
    table.make(3, moves.Release(bytes(48)))
    assert named(table) == ("Dev", Offence.FALSE_RELEASE)


def test_a_false_leave_is_named_and_barred_though_its_author_has_gone():
    table = at(Step.PLAY)
    table.leave(1, moves.Leave(table.stand_ins[1], bytes(48)))
    assert named(table) == ("Bob", Offence.FALSE_LEAVE)
    table.carry(1)
    assert table.game.roster.proved_cheats == {table.identities[1].key}


def test_a_bot_that_stops_with_a_true_seed_is_charged_and_its_owner_is_not():
    table = at(Step.PLAY)
    table.leave(1)
    table.make(1, moves.Reveal(None))
    assert named(table) == ("Elsa", Offence.ABANDONED)
    table.carry(1)
    assert table.game.roster.proved_cheats == set()


def test_a_bots_false_pass_is_the_bots_and_it_cannot_give_its_seat_to_anyone():
    table = at(Step.PASS)
    table.leave(1)
    table.make(1, moves.Leave(table.stand_ins[1], None))
    assert table.game.roster.holders[1] == table.seats[1].me
    table.make(1, table.seats[1].secrets.pass_cards(table.seats[3].secrets.dealt[:3]))
    assert named(table) == ("Elsa", Offence.FALSE_PASS)


def test_leaving_does_not_escape_the_audit_of_a_hand_that_one_has_stopped():
    table = at(Step.PLAY)
    table.make(1, moves.Reveal(None))
    table.leave(1, moves.Leave(table.stand_ins[1], None))
    assert named(table) == ("Bob", Offence.ABANDONED)


@pytest.mark.parametrize(
    ("step", "votes"), [(Step.SHUFFLE, [(2,)]), (Step.PLAY, [(1, 2)]), (Step.PLAY, [(1,), (2,)])]
)
def test_a_new_deal_keeps_the_scores_when_the_escrow_cannot_serve(step, votes):
    table = at(Step.PLAY, target=500)
    totals = first_hand(table).totals
    table.run(until=lambda: table.game.deal.step is step)
    for out in votes:
        table.carry(*out)
    game = table.game
    assert (game.deal.serial, game.deal.number, game.totals) == (3, 2, totals)
    assert len(table.run(until=lambda: len(game.sheets) == 2).game.voided) == 1


def test_a_motion_lapses_when_the_hand_moves_on():
    table = at(Step.PLAY)
    motion = table.motion(1, 2)
    table.step()
    table.post(motion)
    assert (holders(table), table.game.deal.serial) == (["Ann", "Bob", "Chloé", "Dev"], 1)


def test_a_motion_cannot_be_replayed():
    table = at(Step.COMMIT)
    bob = table.seats[1]
    table.carry(1)
    motion = table.lines[-1]
    table.seats[1] = bob
    table.make(1, bob.commit())
    table.post(motion)
    assert holders(table)[1] == "Bob"


def test_a_motion_needs_each_persons_signature_and_no_bots():
    table = at(Step.PLAY)
    table.leave(3)
    signatures, _, body = entries.parse(table.motion(1), entries.BODY)
    assert body.by == (table.identities[0].key, table.identities[2].key)
    with pytest.raises(log.Forged):
        table.spectator.read(entries.write(body, [signatures[0]] * 2))
    for signers in ([0], [0, 7], [7]):
        identities = [table.identities[number] for number in signers]
        fewer = replace(body, by=tuple(me.key for me in identities))
        table.post(entries.write(fewer, [me.sign(entries.to_sign(fewer)) for me in identities]))
    assert holders(table)[1] == "Bob"


@pytest.mark.parametrize("first", ["owner", "bot"])
def test_an_owner_and_its_bot_may_race_to_commit(first):
    table = at(Step.COMMIT)
    table.leave(1)
    bob = Seat(table.lines[0], table.identities[1])
    for line in table.lines[1:]:
        bob.read(line)
    racing = [bob.sign(bob.commit()), table.seats[1].sign(table.seats[1].commit())]
    for line in racing if first == "owner" else reversed(racing):
        table.post(line)
    if first == "owner":
        table.seat_again(1, table.identities[1])
    assert first_hand(table).players[1].name == ("Bob" if first == "owner" else "Elsa")


def test_someone_admitted_takes_the_seat_and_its_score_only_by_committing():
    table = at(Step.PLAY, target=500)
    table.leave(1)
    zoe = table.newcomer("Zoé")
    table.carry(admit=Seated(1, zoe))
    totals = first_hand(table).totals
    assert holders(table)[1] == "Elsa"
    table.seat_again(1, table.identity(zoe))
    table.make(1, table.seats[1].commit())
    assert table.events[-1] == events.SeatChanged(
        2, 1, zoe, table.game.sheets[0].players[1], by_vote=False
    )
    assert table.seats[1].table_view().totals == totals


@pytest.mark.parametrize("who", ["takes a person's seat", "has a seat"])
def test_who_cannot_be_admitted(who):
    table = at(Step.PLAY)
    table.leave(1)
    admit = {
        "takes a person's seat": Seated(2, table.newcomer("Zoé")),
        "has a seat": Seated(1, table.charter.players[0]),
    }[who]
    assert table.game.motions.voters(Proposal(admit=admit)) == ()


def test_a_false_result_closes_nothing():
    table = at(Step.PLAY)
    table.make(0, moves.Result((0, 0, 0, 0)))
    assert (table.game.confirmed, table.game.deal.halted) == (set(), False)
