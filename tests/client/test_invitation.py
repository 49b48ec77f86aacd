import argparse
import re
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.connect import invitation
from netcards import text
from netcards.io.address import Address
from netcards.protocol.table_names import table_key

LOBBY = Address("10.0.0.2", 7)
NAMES = ["1", "482-913", "Chez Zoé", "l'étage", "Vendredi !", "a!b", "-x", "v2.", "100% & <b>"]
NAMES += ['$(x) "y" --table z', "`x` \\", "hearts-client 1"]


@pytest.mark.parametrize("table", NAMES)
def test_a_written_command_reads_back(table):
    address, found = invitation.read(invitation.write("10.0.0.2:7", table))
    assert (address, table_key(found)) == (LOBBY, table_key(table))


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
@pytest.mark.parametrize("table", NAMES)
def test_sh_passes_on_the_address_and_the_table(table):
    command = invitation.write("[::1]:7", table).replace("hearts-client", r"printf '%s\n'", 1)
    printed = subprocess.run(["sh", "-c", command], capture_output=True, encoding="utf-8").stdout
    address, flag, found = printed.splitlines()
    assert (address, flag, table_key(found)) == ("[::1]:7", "--table", table_key(table))


@given(st.text("a1 -!\"'$%&^`\\“”;|@,", min_size=1).map(text.clean).filter(bool))
def test_nothing_is_left_that_cmd_or_powershell_would_act_on(table):
    word = invitation.write("h:7", table).removeprefix("hearts-client h:7 --table ")
    assert re.fullmatch(r'\w[\w-]*|"(?!-)([^"“”$%`\\!]|! )+"', word)


@pytest.mark.parametrize(
    ("typed", "table"),
    [
        (" 10.0.0.2 : 7 ", None),
        ("10.0.0.2 7", None),
        ("10.0.0.2 port 7", None),
        ("http://10.0.0.2:7/", None),
        ("<10.0.0.2:7>", None),
        ("１０.０.０.２：７", None),
        ("we are on 10.0.0.2:7, come!", None),
        ("10.0.0.2:7 482 913", "482-913"),
        ("Hearts-Client  10.0.0.2:7", None),
        ("The lobby is open. Everyone joins with:  hearts-client 10.0.0.2:7", None),
        ("hearts-client 10.0.0.2:7 --table 4 --password PASSWORD", "4"),
        ("`hearts-client 10.0.0.2:7 --table attic`", "attic"),
        ("run ```hearts-client 10.0.0.2:7 --table attic``` now", "attic"),
        ('"hearts-client 10.0.0.2:7 --table attic".', "attic"),
        ("$ python scripts/play 10.0.0.2:7 --name Bo --table=attic", "attic"),
        ("hearts-client 10.0.0.2:7 —table “Chez Zoé”", "Chez Zoé"),
        ("hearts-client 10.0.0.2:7 --table 'Vendredi !'", "Vendredi !"),
        ("hearts-client 10.0.0.2:7 --table", None),
        ("hearts-client 10.0.0.2:7 --table 'cut sho", None),
    ],
)
def test_what_people_paste(typed, table):
    assert invitation.read(typed) == (LOBBY, table)


@pytest.mark.parametrize("typed", ["482-913", "482913", " 482 913.", "`482-913`", "--table 482913"])
def test_a_code_alone(typed):
    assert invitation.read(typed) == (None, "482-913")


def test_an_address_that_ends_like_a_code():
    assert invitation.read("10.0.100.200") == (Address("10.0.100.200", 5213), None)


@pytest.mark.parametrize("typed", ["hearts-client --table 4", "", "see you soon", "h:70000"])
def test_what_has_no_address_is_refused(typed):
    with pytest.raises(argparse.ArgumentTypeError, match="not an address"):
        invitation.read(typed)
