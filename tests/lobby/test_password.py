"""A password admits those who know it, never leaves the client, and cannot be waived."""

import base64
import random
from contextlib import asynccontextmanager, suppress

import pytest
import trio

from lobby.net.pipe import pipe
from netcards.crypto.pake import PasswordExchange
from netcards.io.connect import Connector, KeyChanged, OpenStream, OtherVersion, receive_reply
from netcards.io.link import LinkLost, open_link
from netcards.io.tasks import background
from netcards.player.errors import RefusedByLobby
from netcards.protocol import messages
from netcards.protocol.greeting import GREETING
from netcards.protocol.messages import Refusal
from tests.support.memory import refusal, until, with_bots, world

PASSWORD = "sésame"
IMPOSTOR_KEY = b"i" * 32


async def outcome(connector):
    """Connect, and return the lobby's refusal, or None if the client was let in."""
    try:
        async with connector.connect():
            return None
    except RefusedByLobby as refused:
        return refused.why


async def guess(w, address, password):
    return await outcome(w.network.connector(address, password))


@asynccontextmanager
async def impostor(network, answer, greeting=GREETING):
    """A false lobby. Yields a connector to it, and the list of lines that it receives.

    `answer` is given each login, and returns the reply.
    """
    heard = []

    async def serve(stream):
        with suppress(LinkLost):
            async with open_link(stream) as link:
                link.send_frame(greeting)
                while True:
                    heard.append(await link.receive_message())
                    if b'"login"' in heard[-1]:
                        link.send(await answer(messages.read_request(heard[-1])))

    async def open_stream():
        ours, theirs = pipe()
        nursery.start_soon(serve, theirs)
        return OpenStream(ours, IMPOSTOR_KEY)

    async with background() as nursery:
        yield Connector(open_stream, None, PASSWORD, offload=network.offload), heard
        await trio.sleep(2)


async def welcome_anyone(_login):
    return messages.Welcome(bytes(32), "")


async def guess_wrong(login):
    exchange = PasswordExchange("guess", "login", IMPOSTOR_KEY, is_lobby=True)
    return messages.LobbyProof(exchange.message, exchange.finish(login.exchange).confirmation)


async def reflect(login):
    return messages.LobbyProof(b"B" + login.exchange[1:], bytes(32))


async def test_it_admits_those_who_know_it_and_is_never_sent(autojump_clock, tmp_path):
    async with world(tmp_path, password=PASSWORD) as w:
        carried = bytearray()
        w.network.carried = carried.extend
        assert await guess(w, "Eve", None) is Refusal.PASSWORD_NEEDED
        assert await guess(w, "Eve", "sesame") is Refusal.WRONG_PASSWORD
        assert await guess(w, "Ann", "se\u0301same ") is None
    assert b"lobbyproof" in carried
    assert b"same" not in carried and base64.b64encode(PASSWORD.encode())[:8] not in carried


async def test_a_lobby_with_no_password_is_refused_by_a_client_with_one(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        assert await guess(w, "Ann", PASSWORD) is Refusal.HAS_NO_PASSWORD
        async with impostor(w.network, welcome_anyone) as (connector, _):
            assert await outcome(connector) is Refusal.HAS_NO_PASSWORD


@pytest.mark.parametrize("answer", [guess_wrong, reflect])
async def test_an_impostor_gets_one_guess_and_no_confirmation(autojump_clock, tmp_path, answer):
    async with world(tmp_path) as w, impostor(w.network, answer) as (connector, heard):
        for _ in range(3):
            assert await outcome(connector) is Refusal.WRONG_PASSWORD
    greeting, login = heard
    assert greeting == GREETING and b"same" not in login


@pytest.mark.parametrize("version", [1, 2, 4])
async def test_another_version_is_sent_only_a_greeting(autojump_clock, tmp_path, version):
    async with (
        world(tmp_path) as w,
        impostor(w.network, welcome_anyone, b"netcards %d" % version) as (connector, heard),
    ):
        with pytest.raises(OtherVersion) as raised:
            await outcome(connector)
    assert raised.value.is_newer == (version == 4)
    assert heard == [GREETING]


async def test_an_exchange_relayed_through_another_certificate_fails(autojump_clock, tmp_path):
    async def relay(login):
        async with open_link(w.network.connect("Eve")) as link:
            link.send_frame(await link.receive())
            link.send(login)
            return await receive_reply(link)

    async with world(tmp_path, password=PASSWORD) as w, impostor(w.network, relay) as (way, _):
        assert await outcome(way) is Refusal.WRONG_PASSWORD


@pytest.mark.parametrize("ending", ["hangs up", "stalls", "echoes", "bad point"])
async def test_an_abandoned_exchange_is_a_wrong_guess(autojump_clock, tmp_path, ending):
    exchange = PasswordExchange(
        PASSWORD, "login", bytes(32), is_lobby=False, entropy=random.Random(0).randbytes
    )
    async with world(tmp_path, password=PASSWORD) as w:
        first = b"A" + bytes(32) if ending == "bad point" else exchange.message

        async def abandon():
            async with open_link(w.network.connect("Eve")) as link:
                link.send_frame(await link.receive())
                link.send(messages.Login(first))
                reply = await receive_reply(link)
                if ending == "echoes":
                    link.send(messages.ClientProof(reply.confirmation))
                    assert await refusal(link) is Refusal.WRONG_PASSWORD
                if ending == "stalls":
                    assert await refusal(link) is Refusal.TOO_SLOW

        async with trio.open_nursery() as nursery:
            for _ in range(5):
                nursery.start_soon(abandon)
        assert await guess(w, "Eve", PASSWORD) is Refusal.TOO_MANY_GUESSES


async def test_guessing_is_limited_before_any_work(autojump_clock, tmp_path, monkeypatch):
    async with world(tmp_path, password=PASSWORD) as w:
        answers = []
        check = w.lobby._password
        answer = check._answer
        monkeypatch.setattr(
            check, "_answer", lambda message: answers.append(message) or answer(message)
        )
        async with trio.open_nursery() as nursery:
            # One machine, with many addresses.
            for number in range(12):
                nursery.start_soon(guess, w, f"fd00::{number}", "wrong")
        assert len(answers) == 5
        assert await guess(w, "fd00::99", PASSWORD) is Refusal.TOO_MANY_GUESSES
        assert await guess(w, "fd01::1", PASSWORD) is None
        await trio.sleep(10)
        assert await guess(w, "fd00::99", PASSWORD) is None


async def test_friends_behind_one_address_can_all_arrive_at_once(autojump_clock, tmp_path):
    outcomes = []

    async def arrive():
        outcomes.append(await guess(w, "the tunnel", PASSWORD))

    async with world(tmp_path, password=PASSWORD) as w, trio.open_nursery() as nursery:
        for _ in range(9):
            nursery.start_soon(arrive)
    assert outcomes == [None] * 9


async def test_a_neighbour_who_guesses_keeps_no_player_from_reconnecting(autojump_clock, tmp_path):
    async with world(tmp_path, password=PASSWORD) as w:
        ann = w.network.connector("the tunnel", PASSWORD)
        assert await outcome(ann) is None
        while await guess(w, "the tunnel", "wrong") is not Refusal.TOO_MANY_GUESSES:
            pass
        assert await outcome(ann) is None


async def test_an_impostor_is_not_given_the_ticket(autojump_clock, tmp_path):
    async with world(tmp_path, password=PASSWORD) as w:
        ann = w.network.connector("Ann", PASSWORD)
        await outcome(ann)
        async with impostor(w.network, guess_wrong) as (other, heard):
            ann.open = other.open
            assert await outcome(ann) is Refusal.WRONG_PASSWORD
    assert messages.read_request(heard[1]).ticket is None


async def test_a_new_key_needs_the_password_and_is_reported(autojump_clock, tmp_path):
    reported = []

    async def report(key):
        reported.append(key)

    async with world(tmp_path, password=PASSWORD) as w:
        connector = w.network.connector("Ann")
        connector.pinned = IMPOSTOR_KEY
        connector.on_new_key = report
        with pytest.raises(KeyChanged):
            await outcome(connector)
        connector.password = PASSWORD
        assert [await outcome(connector), await outcome(connector)] == [None, None]
        assert reported == [w.network.key]


async def test_a_game_goes_on_across_a_lost_connection(autojump_clock, tmp_path):
    async with world(tmp_path, password=PASSWORD) as w:
        ann = await w.seated("Ann", with_bots(3), password=PASSWORD)
        await until(ann.question)
        w.network.cut("Ann")
        await until(lambda: not ann.question())
        await until(ann.question, seconds=60)
