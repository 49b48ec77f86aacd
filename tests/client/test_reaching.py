"""A changed key, and the password, on the first connection to a real lobby on loopback."""

from contextlib import AsyncExitStack, asynccontextmanager, nullcontext

import pytest

from client.connect.changed_key import UnknownKey
from client.connect.reaching import reach, reach_asking
from client.options import Options
from client.user import User
from lobby.net.listener import Publicity, listen
from netcards.io.address import Address
from netcards.protocol.lobby_key import key_words

YES = True
NO = False


class Place:
    """One address, at which different lobbies answer in turn, and one player who goes there."""

    def __init__(self, folder):
        self._folder = folder
        self.address = Address("127.0.0.1", 0)
        self.told = []

    @asynccontextmanager
    async def lobby(self, name, password=None):
        unannounced = Publicity("", announce=False)
        async with listen(self._folder / name, self.address, password, unannounced) as listening:
            self.address = listening.local
            yield listening.key

    def user(self, **flags):
        return User(Options(self._folder / "Ann", **flags))

    @property
    def pinned(self):
        return self.user().profile.key_of(str(self.address))

    async def script(self, password=None, **flags):
        return await reach(self.user(**flags), self.address, password, self.told.append)

    async def person(self, answers, password=None):
        return await reach_asking(self.user(), self.address, password, self.told.append, answers)


class Answers:
    """A player's scripted answers. Each is a value, or an async function that returns one."""

    def __init__(self, *answers):
        self._answers = list(answers)
        self.asked = []

    async def agrees(self, question):
        self.asked.append(question)
        answer = self._answers.pop(0)
        return await answer() if callable(answer) else answer

    password = agrees

    def connecting(self, _address):
        return nullcontext()


@pytest.fixture
async def place(tmp_path):
    """A `Place` where the player has already pinned the key of the lobby called "first"."""
    made = Place(tmp_path)
    async with made.lobby("first"):
        await made.script()
    return made


async def test_trust_new_key_takes_only_the_key_that_was_shown(place):
    old = place.pinned
    async with place.lobby("reinstalled") as new:
        with pytest.raises(UnknownKey) as shown:
            await place.script(trust_new_key=True)
        assert key_words(old) in str(shown.value) and key_words(new) in str(shown.value)
        with pytest.raises(UnknownKey):
            await place.script()
    async with place.lobby("impostor"):
        with pytest.raises(UnknownKey):
            await place.script(trust_new_key=True)
    assert place.pinned == old
    async with place.lobby("reinstalled"):
        with pytest.raises(UnknownKey):
            await place.script()
        await place.script(trust_new_key=True)
    assert place.pinned == new


async def test_yes_trusts_the_key_in_the_question_and_no_other(place):
    old = place.pinned
    async with AsyncExitStack() as lobbies:

        async def swap_lobbies_and_agree():
            await lobbies.aclose()
            await lobbies.enter_async_context(place.lobby("impostor"))
            return True

        new = await lobbies.enter_async_context(place.lobby("reinstalled"))
        answers = Answers(swap_lobbies_and_agree, NO)
        assert await place.person(answers) is None
    assert [key_words(new) in question for question in answers.asked] == [True, False]
    assert place.pinned == old
    async with place.lobby("reinstalled"):
        assert (await place.person(Answers(YES))).key == place.pinned == new


async def test_a_key_that_the_password_proves_is_reported_and_not_asked_about(place):
    old = place.pinned
    async with place.lobby("impostor", "guess"):
        assert await place.person(Answers(None), "sesame") is None
    assert (place.pinned, place.told) == (old, [])
    async with place.lobby("reinstalled", "sesame") as new:
        await place.person(Answers(), "sesame")
    [sentence] = place.told
    assert place.pinned == new and key_words(new) in sentence


async def test_the_password_is_asked_for_until_it_is_right(place):
    async with place.lobby("first", "sesame"):
        answers = Answers("wrong", "sesame")
        lobby = await place.person(answers)
    assert lobby.connector.password == "sesame"
    assert "needs a password" in answers.asked[0] and "not the lobby's" in answers.asked[1]


async def test_only_the_player_can_do_without_the_password(place):
    async with place.lobby("first"):
        assert await place.person(Answers(NO), "sesame") is None
        assert (await place.person(Answers(YES), "sesame")).connector.password is None
