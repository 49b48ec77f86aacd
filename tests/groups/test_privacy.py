"""A stranger learns nothing of a private group: not as a client, a lobby or a listener."""

import base64
from contextlib import contextmanager
from ipaddress import ip_interface

import pytest
import trio

from client.connect import invitation
from client.groups import asking
from client.text.problems import Problem
from lobby.limits import Limits
from lobby.tables.audits import SharedAudits
from netcards.groups import messages
from netcards.groups.keys import GroupKey, as_group_code
from netcards.groups.messages import MAX_LISTED, GroupRefusal
from netcards.io import discovery, mdns
from netcards.io.adapters import Adapter
from netcards.io.address import Address
from netcards.io.connect import OpenStream
from netcards.player.errors import RefusedByLobby
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Refusal, SeatRequest
from tests.support.members import FRIDAY, SECRET_CLUB, Laptop
from tests.support.memory import until, with_bots, world
from tests.support.seasons import memberships, summary

FACTS = [*memberships(["Ann", "Hana"]), summary(1, {"Ann": 0, "Hana": 5, "Dan": 21})]
CODE = SECRET_CLUB.code
GIVEAWAYS = [b"Secret", b"Ann", b"Hana", base64.b64encode(SECRET_CLUB.secret), CODE[4:].encode()]


@contextmanager
def nothing_given_away(network):
    """The simulated network has no TLS, so this sees all that either end is told."""
    carried = []
    network.carried = carried.append
    yield
    assert carried
    assert not [word for word in GIVEAWAYS if word in b"".join(carried)]


async def with_the_club(lobby, folder):
    return await Laptop(folder, "Ann", SECRET_CLUB).come(lobby, FACTS)


async def test_the_code_gives_the_secret_and_is_not_sent(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        await with_the_club(lobby, tmp_path)
        with nothing_given_away(lobby.network):
            key = await asking.key_by_code(lobby.network.connector("Bob"), CODE)
        bob = await Laptop(tmp_path, "Bob", key).come(lobby, may_give_secret=False)
        assert (bob.here, len(bob.kept.games)) == (["Ann", "Bob"], 1)


async def test_wrong_codes_all_fail_alike_and_are_limited(tmp_path, autojump_clock):
    same_prefix = CODE[:4] + "000-000-000"
    other_prefix = f"{(int(CODE[:3]) + 1) % 1000:03}" + CODE[3:]
    async with world(tmp_path / "lobby") as lobby:
        await with_the_club(lobby, tmp_path)
        stranger = lobby.network.connector("Zoe")
        with nothing_given_away(lobby.network), pytest.raises(RefusedByLobby) as refusal:
            for code in [same_prefix, other_prefix] * 5:
                with pytest.raises(Problem, match="No group at this lobby has that code"):
                    await asking.key_by_code(stranger, code)
        assert refusal.value.why is Refusal.TOO_MANY_GUESSES


async def test_a_stranger_who_lists_or_asks_by_name_finds_nothing(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        await with_the_club(lobby, tmp_path)
        stranger = lobby.network.connector("Zoe")
        with nothing_given_away(lobby.network):
            listed = await asking.list_groups(stranger)
            guess = GroupKey("secret club", bytes(32))
            assert await asking.key_by_name(stranger, guess) == guess
        assert (SECRET_CLUB.is_among(listed.tags), FRIDAY.is_among(listed.tags)) == (True, False)
        assert lobby.lobby.groups.people_in_open_groups() == []


async def test_its_tables_are_not_listed(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        ann = await with_the_club(lobby, tmp_path)
        await ann.start()
        player = ann.sit(lobby)
        await player.changed.until(lambda: player.table)
        assert await lobby.tables() == ()


async def test_a_lobby_that_cannot_prove_the_secret_is_told_nothing(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        with nothing_given_away(lobby.network):
            ann = await Laptop(tmp_path, "Ann", SECRET_CLUB).come(
                lobby, FACTS, may_give_secret=False
            )
        assert ann.error is GroupRefusal.UNKNOWN_GROUP


async def test_a_lobby_that_only_claims_to_know_the_group_is_told_nothing(
    tmp_path, autojump_clock, monkeypatch
):
    async with world(tmp_path / "lobby") as lobby:
        await Laptop(tmp_path, "Zoe").come(lobby)
        monkeypatch.setattr(lobby.lobby.groups, "proved_by", lambda proof, nonce: FRIDAY)
        with nothing_given_away(lobby.network):
            ann = await Laptop(tmp_path, "Ann", SECRET_CLUB).come(
                lobby, FACTS, may_give_secret=False
            )
        assert ann.error is GroupRefusal.UNKNOWN_GROUP


async def test_neither_proof_passes_through_another_certificate(tmp_path, autojump_clock):
    async def relayed():
        return OpenStream(lobby.network.connect("relay"), b"r" * 32)

    async with world(tmp_path / "lobby") as lobby:
        await with_the_club(lobby, tmp_path)
        connector = lobby.network.connector("Bob")
        connector.open = relayed
        connector.pinned = None
        with nothing_given_away(lobby.network):
            with pytest.raises(asking.RefusedForGroup):
                await asking.who_is_there(connector, SECRET_CLUB)
            with pytest.raises(Problem, match="No group"):
                await asking.key_by_code(connector, CODE)


async def test_an_unconfirmed_exchange_is_sent_no_secret(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        await with_the_club(lobby, tmp_path)
        async with asking.connect(lobby.network.connector("Zoe")) as connection:
            exchange = asking.PasswordExchange("0", "group", lobby.network.key, is_lobby=False)
            connection.link.send(messages.AskByCode(int(CODE[:3]), exchange.message))
            theirs = await asking.receive(connection.link)
            connection.link.send(messages.ConfirmCode(theirs.confirmation))
            with pytest.raises(asking.RefusedForGroup):
                await asking.receive(connection.link)


async def test_a_player_who_sees_the_result_before_the_lobby_gets_the_group(
    tmp_path, autojump_clock, monkeypatch
):
    audit = SharedAudits.audit

    async def slow_audit(audits, game):
        await trio.sleep(10)
        return await audit(audits, game)

    monkeypatch.setattr(SharedAudits, "audit", slow_audit)
    async with world(tmp_path / "lobby") as lobby:
        ann = lobby.sit("Ann", with_bots(2, players=3, hands=1), plays=True)
        await until(lambda: ann.table and ann.table.result)
        connector = lobby.network.connector("Ann")
        game = ann.seat.game.log.game_id
        assert await asking.key_by_game(connector, game, Identity(ann.secret), FRIDAY) == FRIDAY


async def test_only_those_who_played_a_game_can_keep_it_or_get_its_group(tmp_path, autojump_clock):
    async def ask(client, key=None, game=None):
        connector = lobby.network.connector(client.player.role.name)
        return await asking.key_by_game(connector, game or played, Identity(client.secret), key)

    async with world(tmp_path / "lobby") as lobby:
        request = with_bots(1, players=3, hands=1)
        ann, bob = (lobby.sit(name, request, plays=True) for name in ("Ann", "Bob"))
        await until(lambda: ann.table)
        watcher = lobby.sit("Zoe", SeatRequest("den", watch=True))
        await until(lambda: all(it.table and it.table.result for it in (ann, bob, watcher)))
        played = ann.seat.game.log.game_id
        with pytest.raises(RefusedByLobby):
            await ask(watcher, FRIDAY)
        assert await ask(ann, SECRET_CLUB) == SECRET_CLUB
        for stranger, game in [(watcher, played), (bob, bytes(32))]:
            with pytest.raises(RefusedByLobby):
                await ask(stranger, game=game)
        async with asking.connect(lobby.network.connector("Zoe")) as connection:
            connection.link.send(messages.AskByGame(played, bob.me.key, bytes(64)))
            with pytest.raises(RefusedByLobby):
                await asking.receive(connection.link)
        assert await ask(bob, FRIDAY) == SECRET_CLUB


def test_an_announcement_has_only_a_tag_that_differs_between_lobbies():
    tags = (SECRET_CLUB.tag(b"one salt"), SECRET_CLUB.tag(b"another!"))
    assert tags[0][8:] != tags[1][8:]
    announced = discovery.Announcement(bytes(32), "Bob", (), has_password=False, groups=tags[:1])
    service = mdns.Service(("10.0.0.2",), 5213, discovery.write_properties(announced))
    nearby = discovery.read_service(service, [Adapter("lan", ip_interface("10.0.0.1/24"))])
    assert (SECRET_CLUB.is_among(nearby.groups), FRIDAY.is_among(nearby.groups)) == (True, False)


def test_every_group_that_may_meet_can_be_listed_and_announced():
    assert Limits().groups_meeting <= min(MAX_LISTED, discovery.MOST_GROUPS)


@pytest.mark.parametrize("typed", ["123456789012", " 123 456 789 012", "123–456–789–012"])
def test_a_code_is_read_however_it_is_spaced(typed):
    assert as_group_code(typed) == "123-456-789-012"


@pytest.mark.parametrize(
    "pasted",
    [
        invitation.write_for_group("192.168.100.200:5213", "123-456-789-012"),
        "Come! hearts-client 192.168.100.200 —group 123 456 789 012.",
        "192.168.100.200 123456789012",
    ],
)
def test_a_pasted_invitation_gives_the_code(pasted):
    assert invitation.read(pasted) == (Address("192.168.100.200", 5213), "123-456-789-012")
