import argparse

import pytest

from client.connect import invitation
from netcards.io.address import Address

LOBBY = Address("10.0.0.2", 7)


@pytest.mark.parametrize("table", ["1", "482-913", "Chez Zoé", "l'étage", '$(x) "y" --table z'])
def test_a_written_command_reads_back(table):
    assert invitation.read(invitation.write("10.0.0.2:7", table)) == (LOBBY, table)


@pytest.mark.parametrize(
    ("typed", "table"),
    [
        (" 10.0.0.2 : 7 ", None),
        ("Hearts-Client  10.0.0.2:7", None),
        ("The lobby is open. Everyone joins with:  hearts-client 10.0.0.2:7", None),
        ("hearts-client 10.0.0.2:7 --table 4 --password PASSWORD", "4"),
        ("hearts-client 10.0.0.2:7 --table", None),
        ("hearts-client 10.0.0.2:7 --table 'cut sho", None),
    ],
)
def test_what_people_paste(typed, table):
    assert invitation.read(typed) == (LOBBY, table)


def test_a_command_with_no_address_is_refused():
    with pytest.raises(argparse.ArgumentTypeError, match="not an address"):
        invitation.read("hearts-client --table 4")
