"""What a hostile host does besides serving. Each is aimed at one person, and that person's log."""

import copy

from msgspec.structs import replace

from netcards.game.deal import Step
from netcards.game.events import Proposal
from netcards.protocol import messages, moves
from tests.support.hostile_host.branch import Branch, dishonest_move, falsified, honest_move
from tests.support.hostile_host.host import HONEST_NAMES, Host, Person
from tests.support.hostile_host.person import a_whim


def forge_a_message(host: Host, person: Person) -> None:
    rng = host.rng
    room = host.room(person.branch)
    everyone = tuple(person.branch.game.roster.everyone)[:12]
    as_a_bot = replace(person.player, bot="normal", hosted=True)
    puppet = messages.Watcher(
        host.keys.new(rng.choice(HONEST_NAMES), hosted=False), wants_seat=True
    )
    forgeries = [
        replace(room, players=room.stand_ins, stand_ins=room.players),
        replace(room, absent=tuple(key for key in everyone if rng.random() < 0.6)),
        replace(room, absent=everyone, gathering=True),
        replace(room, stand_ins=(as_a_bot,) * host.rules.players),
        replace(room, watchers=(puppet,)),
        messages.Refused(rng.choice(list(messages.Refusal))),
        messages.Upload(0),
        *(messages.Declined("Max", motion) for motion in list(host.votes)[:1]),
    ]
    host.send(person, rng.choice(forgeries))


def vote_alone(host: Host, person: Person) -> None:
    """Unseat every honest person, or end the game, with the accomplices' keys alone."""
    branch = person.branch
    holders = enumerate(branch.game.roster.holders)
    honest = tuple(seat for seat, holder in holders if holder.key not in host.keys)
    proposal = host.rng.choice([Proposal(honest), Proposal(honest), Proposal(honest, end=True)])
    branch.sign_motion_alone(proposal, host.room(branch).stand_ins)
    if host.rng.random() < 0.5:
        branch.sign_motion_alone(Proposal(last="hand"), ())
    if host.rng.random() < 0.5:
        _play_on_unwatched(host, branch)


def frame_someone(host: Host, person: Person) -> None:
    """Say that an honest person has gone, and ask the others to replace them."""
    seat = person.branch.game.roster.seat_of(person.player.key)
    if seat is not None:
        host.said_absent.add(person.player.key)
        host.wait(35)
        host.open_vote(person.branch, Proposal((seat,)))


def propose(host: Host, person: Person) -> None:
    rng = host.rng
    seats = host.rules.seats
    newcomer = host.keys.new(rng.choice(HONEST_NAMES), hosted=False)
    proposals = [
        Proposal(tuple(sorted(rng.sample(seats, rng.choice([1, 1, 2]))))),
        Proposal(tuple(sorted(person.branch.game.deal.due)[:1])),
        Proposal(admit=moves.Seated(rng.choice(seats), newcomer)),
        Proposal(last=rng.choice(["hand", "now"])),
        Proposal(end=True),
    ]
    host.open_vote(person.branch, rng.choice(proposals))
    host.wait(rng.choice([0, 70]))


def cheat(host: Host, person: Person) -> None:
    branch = person.branch
    players = _accomplices_first(host, [*branch.game.roster.holders, *branch.game.roster.owners])
    if players:
        seat = branch.seat(players[0])
        branch.sign(players[0], dishonest_move(seat, host.room(branch).stand_ins, host.rng))


def stack_the_deck(host: Host, person: Person) -> None:
    """Wait for one of its seats to be due to shuffle, if that is soon."""
    branch = person.branch
    for _ in range(2 * host.rules.players):
        deal = branch.game.deal
        due = host.keys.own(branch.game.roster.holders[seat] for seat in deal.due)
        if due and deal.step is Step.SHUFFLE:
            honest = honest_move(branch.seat(due[0]), host.rng)
            false = falsified(honest, host.rng)
            branch.sign(due[0], false)
            if isinstance(honest, moves.Shuffle) and false.points != honest.points:
                host.secrecy.note_stacked(deal)
            return
        host.serve()


def drop_the_deal(host: Host, person: Person) -> None:
    """Two of its seats deny the table their seeds, having seen their cards."""
    branch = person.branch
    way = host.rng.choice(["leave with none", "leave with a false one", "reveal none", "stall"])
    for player in _accomplices_first(host, branch.game.roster.holders)[:2]:
        seat = branch.game.roster.seat_of(player.key)
        bot = host.room(branch).stand_ins[seat]
        match way:
            case "leave with none":
                branch.sign(player, moves.Leave(bot, None))
            case "leave with a false one":
                branch.sign(player, moves.Leave(bot, host.rng.randbytes(48)))
            case "reveal none":
                branch.sign(player, moves.Reveal(None))
            case "stall":
                host.silent.add(player.key)


def leave_honestly(host: Host, person: Person) -> None:
    branch = person.branch
    for player in host.keys.own(branch.game.roster.people_seated)[:1]:
        branch.sign(player, branch.seat(player).leave(host.room(branch).stand_ins))


def fork(host: Host, person: Person) -> None:
    """Show one player another log, from the present or from an earlier line."""
    lines = person.branch.lines
    length = max(len(lines) - host.rng.choice([0, 0, 1, 3]), 1)
    person.branch = Branch(lines[:length], host.keys)
    host.branches.append(person.branch)
    person.start()


def replay_a_line(host: Host, person: Person) -> None:
    line = host.rng.choice(host.heard + person.branch.lines)
    if not person.branch.append(line):
        host.send(person, messages.Line(line))


def log_an_overtaken_line(host: Host, person: Person) -> None:
    """An honest move that no longer counts, such as a reveal that came after the audit."""
    if host.overtaken:
        person.branch.append(host.overtaken.pop())


def cut_the_link(host: Host, person: Person) -> None:
    host.offered = [offer for offer in host.offered if offer[0] is not person]
    if person.is_connected:
        person.is_connected = False
        host.drive(person, person.machine.disconnected, host.now)


def crash_the_client(host: Host, person: Person) -> None:
    if host.rng.random() < 0.2 and not person.promises.signed_results:
        person.promises.excuse_the_deal()
        person.journal = copy.deepcopy(person.backup)
    else:
        person.backup = copy.deepcopy(person.journal)
    person.start()


def let_the_user_act(host: Host, person: Person) -> None:
    host.drive(person, person.machine.command, a_whim(host.rng), host.now)


def _accomplices_first(host: Host, players) -> list:
    own = host.keys.own(players)
    host.rng.shuffle(own)
    return sorted(own, key=lambda player: player.hosted and host.rng.random() < 0.8)


def _play_on_unwatched(host: Host, branch: Branch) -> None:
    """As far as its own keys can, before any honest person is shown a line."""
    length = 0
    while length < len(branch.lines):
        length = len(branch.lines)
        branch.play_honestly(host.rng)


WEIGHTS = {
    forge_a_message: 2,
    vote_alone: 3,
    frame_someone: 2,
    propose: 3,
    cheat: 2,
    stack_the_deck: 1,
    drop_the_deal: 3,
    leave_honestly: 1,
    fork: 1,
    replay_a_line: 1,
    log_an_overtaken_line: 1,
    cut_the_link: 1,
    crash_the_client: 2,
    let_the_user_act: 3,
}
