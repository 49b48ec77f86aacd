import os
import sys

import pytest
import trio

from client.modes import json_input, keyboard


@pytest.fixture
def pipe(monkeypatch):
    """Standard input as Windows gives it to a program that is started with pipes."""
    reading, writing = os.pipe()
    with os.fdopen(reading, encoding="cp1252") as stdin, os.fdopen(writing, "wb", 0) as writer:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield writer


async def test_json_is_read_as_utf_8_whatever_the_code_page(pipe):
    pipe.write('\ufeff{"do": "say", "text": "prêt ♥"}\r\n'.encode())
    assert await json_input.read_line() == '{"do": "say", "text": "prêt ♥"}'


async def test_a_cancelled_read_loses_no_line(pipe):
    with trio.CancelScope() as scope:
        scope.cancel()
        await keyboard.read_line()
    pipe.write(b"first\nsecond\n")
    pipe.close()
    assert [await keyboard.read_line() for _ in range(3)] == ["first", "second", None]
