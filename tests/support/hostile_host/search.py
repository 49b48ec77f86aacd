"""One whole game against an adversary. It raises `Broken`, or counts how the game ended."""

import random
from collections import Counter

from netcards.game.events import Proposal
from netcards.game.game import Game
from tests.support.fast_masks import fast_masks
from tests.support.hostile_host import attacks
from tests.support.hostile_host.branch import Branch
from tests.support.hostile_host.forger import forge
from tests.support.hostile_host.guest import play_evening
from tests.support.hostile_host.host import Host
from tests.support.hostile_host.promises import check_records

_LINES_PER_HAND = 75
_MOST_WAITS = 8
_MOST_LINES = 900


def against_anyone(seed: int) -> Counter:
    """A game at the real lobby costs several times as much, so one in twenty is played there."""
    return against_a_guest(seed) if seed % 20 == 19 else against_a_host(seed)


def against_a_guest(seed: int) -> Counter:
    with fast_masks():
        evening = play_evening(seed)
    evening.counts[f"ending, with a hostile guest: {ending(evening.sessions[0].player.game)}"] += 1
    return evening.counts


def against_a_host(seed: int) -> Counter:
    rng = random.Random(seed)
    with fast_masks():
        host = Host(rng)
        _play(host, _plan(host))
        games = [branch.game for branch in host.branches]
        ann = host.people[0]
        guests = host.keys.own(player for player in host.charter.players if not player.hosted)
        if guests and rng.random() < 0.4:
            forgery = forge(ann.branch.lines, host.keys[guests[0].key], rng)
            games += filter(None, [forgery])
            host.counts[f"forgery: {ending(forgery) if forgery else 'refused'}"] += 1
        check_records(games, [person.promises for person in host.people])
    how = "stopped, the lobby at fault" if ann.stopped_by else ending(ann.machine.game)
    host.counts[f"ending: {how}"] += 1
    return host.counts


def ending(game: Game | None) -> str:
    if game is None or game.result is None:
        return "stalled"
    if not game.result.winners:
        return "ended unfinished by a vote"
    return "confirmed" if game.is_confirmed else "finished, unconfirmed"


def _plan(host: Host) -> list:
    """Each attack, with the log's length at which it comes. Some are tried again and again."""
    rng = host.rng
    plan = []
    for attack in rng.choices(
        list(attacks.WEIGHTS), list(attacks.WEIGHTS.values()), k=rng.randint(1, 5)
    ):
        length = rng.randrange(_LINES_PER_HAND * host.rules.hands)
        if attack is attacks.stack_the_deck:
            length = 0
        repeats = rng.choice([1, 3]) if attack is attacks.drop_the_deal else 1
        plan += [(length + 35 * repeat, attack) for repeat in range(repeats)]
    return sorted(plan, key=lambda step: step[0])


def _play(host: Host, plan: list) -> None:
    waits = 0
    while waits < _MOST_WAITS and _progress(host) < _MOST_LINES:
        before = _progress(host)
        while plan and plan[0][0] <= len(host.people[0].branch.lines):
            _, attack = plan.pop(0)
            host.counts[f"attack: {attack.__name__.replace('_', ' ')}"] += 1
            attack(host, host.rng.choice(host.people))
        host.serve()
        if _progress(host) > before:
            continue
        host.serve()
        if all(person.machine.is_over or person.stopped_by for person in host.people):
            if not _relent(host):
                return
        elif _progress(host) == before:
            _break_the_stall(host)
            waits += 1


def _progress(host: Host) -> int:
    return sum(len(branch.lines) for branch in host.branches)


def _break_the_stall(host: Host) -> None:
    """Propose to replace whoever is absent, let time pass, and in the end behave."""
    for person in host.people:
        branch = person.branch
        absent = host.room(branch).absent
        holders = enumerate(branch.game.roster.holders)
        out = {seat for seat, holder in holders if holder.key in absent}
        out |= branch.game.verdict.culprits if branch.game.verdict else set()
        host.open_vote(branch, Proposal(tuple(sorted(out))))
    host.wait(35)
    host.serve()
    if host.rng.random() < 0.25:
        host.silent.clear()
        host.said_absent.clear()
        _relent(host)


def _relent(host: Host) -> bool:
    """Once a game, take back the lines that made people stop, so that they play on."""
    stopped = [person for person in host.people if person.stopped_by]
    if not stopped or host.counts["the host relents"] or host.rng.random() < 0.3:
        return False
    host.counts["the host relents"] += 1
    longest = max(host.people, key=lambda person: person.has)
    lines = longest.machine.seat.lines if longest.has else longest.branch.lines[:1]
    host.branches.append(Branch(lines, host.keys))
    for person in host.people:
        person.branch = host.branches[-1]
        person.start()
    return True
