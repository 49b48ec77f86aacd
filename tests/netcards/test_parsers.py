import pytest
from hypothesis import given
from hypothesis import strategies as st

from netcards import codec, text
from netcards.codec import Malformed
from netcards.io.address import Address
from netcards.protocol import messages
from scripts import fuzz


@pytest.mark.parametrize("parser", fuzz.CHECKS)
@given(seed=st.integers(0, 2**32))
def test_damaged_input_gives_only_the_parsers_own_error(parser, seed):
    fuzz.fuzz(parser, seed)


@given(
    st.lists(st.binary(max_size=60).filter(lambda frame: b"\n" not in frame)), st.integers(1, 50)
)
def test_frames_arrive_whole_however_they_are_split(frames, chunk):
    assert fuzz.read_frames(b"".join(frame + b"\n" for frame in frames), chunk) == frames


def test_deep_nesting_is_malformed():
    with pytest.raises(Malformed):
        messages.read_request(b'{"x":' + b"[" * 15_000 + b"]" * 15_000 + b',"type":"say"}')


@given(st.text(max_size=60))
def test_chat_is_one_line_with_no_control_codes(said):
    chat = messages.read_reply(
        codec.encode({"type": "chat", "name": "A", "text": said + "!", "seat": 0})
    )
    assert text.clean(chat.text) == chat.text
    assert not any(ord(c) < 32 or 127 <= ord(c) < 160 or c in "\u202e\u2028" for c in chat.text)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (" Den.local ", "den.local:5213"),
        ("10.0.0.2 : 80", "10.0.0.2:80"),
        ("::1", "[::1]:5213"),
        ("[::1]:9", "[::1]:9"),
    ],
)
def test_addresses(typed, shown):
    assert str(Address.parse(typed)) == shown


@pytest.mark.parametrize("typed", ["", "host:", "host:0", "host:65536", "a b", "host/path", "h:x"])
def test_text_that_is_no_address(typed):
    with pytest.raises(ValueError, match="not an address"):
        Address.parse(typed)
