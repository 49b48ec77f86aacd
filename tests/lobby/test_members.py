from types import SimpleNamespace

import pytest

from lobby.tables.members import Member, Members
from netcards.protocol.dialect import CURRENT
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Line


@pytest.mark.parametrize("due", range(4))
async def test_a_line_goes_first_to_the_seat_that_must_answer_it(due):
    members, sent = Members(30), []
    players = [Identity(bytes([seat]) * 32).player(f"P{seat}") for seat in range(4)]
    for seat, player in enumerate(players):
        link = SimpleNamespace(dialect=CURRENT, send_frame=lambda _, seat=seat: sent.append(seat))
        members.add(Member(link, player, "here", has=7))
    members.broadcast(Line("line"), has=7, first=[players[due].key])
    assert sent[0] == due
    assert sorted(sent) == [0, 1, 2, 3]
