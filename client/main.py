"""The `hearts-client` command."""

import errno
import io
import os
import signal
import sys
from contextlib import suppress

import trio

from client import options, output
from client.storage import profile
from client.text import glyphs, language
from client.text.language import _
from client.user import User
from netcards.io import machine
from netcards.io.disk import StorageError
from netcards.io.tasks import Interrupted, interruptible, leaves

_SIGNAL_STATUS_BASE = 128
"""By the shell's convention, a program stopped by a signal exits with this plus its number."""


def main() -> int:
    # The bots' matrices are too small to gain from numpy's threads, which would only keep the
    # other cores busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=glyphs.ERRORS)
    data_folder, language_code = options.peek(sys.argv[1:])
    # A damaged profile is reported later, when `User` loads it. Some modes never need it.
    with suppress(StorageError):
        language_code = language_code or profile.load(data_folder).language
    language.speak(language_code)
    try:
        if sys.stdout is None:
            raise output.CannotWrite(OSError(errno.EBADF, _("it is closed")))
        try:
            return _run_and_explain(options.parse(sys.argv[1:], data_folder))
        finally:
            # Flushes what argparse has printed.
            output.write("")
    except Exception as error:
        failures = [leaf for leaf in leaves(error) if isinstance(leaf, output.CannotWrite)]
        if not failures:
            raise
        _report_failed_output(failures[0])
        return 1


def _run_and_explain(flags: options.Options) -> int:
    """The exit status. An expected error is printed as a sentence, with no traceback."""
    try:
        return _run(flags)
    except Interrupted as interruption:
        return _SIGNAL_STATUS_BASE + interruption.number
    except KeyboardInterrupt:
        return _SIGNAL_STATUS_BASE + signal.SIGINT
    except Exception as error:
        from client.text import problems

        # `leaves` gives the single errors inside trio's nested exception groups.
        errors = [leaf for leaf in leaves(error) if isinstance(leaf, problems.EXPECTED)]
        if errors != leaves(error):
            raise
        for sentence in dict.fromkeys(map(problems.describe, errors)):
            _report_fatal_error(sentence, flags)
        return 1


def _run(flags: options.Options) -> int:
    """Each mode is imported only when it is chosen, which keeps start-up short."""
    if flags.verify:
        from client.modes import verify

        return verify.run(flags.verify, strict=flags.strict)
    if flags.find:
        from client.modes import find

        return find.run()
    user = User(flags)
    try:
        if flags.standings and flags.group:
            from client.modes.groups import standings as season

            return season.run(user, flags.group)
        if flags.standings:
            from client.modes import standings

            return standings.run(user)
        return _play(user)
    finally:
        _save_and_print_notices(user)


def _play(user: User) -> int:
    flags = user.options
    if flags.record:
        from client.storage import archive

        archive.check_destination(flags.record)
    if not flags.json and not flags.autoplay:
        user.remember_flags()
    if flags.json or flags.autoplay or flags.plain or not _has_full_screen():
        from client.modes.start import run
    else:
        from client.screens.starting.home import run

    async def until_interrupted() -> None:
        async with interruptible():
            await run(user)

    trio.run(until_interrupted)
    return 0


def _save_and_print_notices(user: User) -> None:
    user.finish_saving()
    with suppress(OSError):
        for sentence in user.take_notices():
            print(sentence, file=sys.stderr)


def _has_full_screen() -> bool:
    """Whether input and output are a terminal on which the screen can be drawn."""
    is_terminal = machine.is_terminal(sys.stdin) and machine.is_terminal(sys.stdout)
    return is_terminal and os.environ.get("TERM") not in ("dumb", "unknown")


def _report_fatal_error(sentence: str, flags: options.Options) -> None:
    with suppress(OSError):
        print(sentence, file=sys.stderr)
    if flags.json:
        from client.modes.json_events import emit

        emit("error", message=sentence, code="fatal")


def _report_failed_output(error: output.CannotWrite) -> None:
    if sys.stdout:
        # Python flushes standard output as it exits, which would fail again. Discard the rest.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # A program such as `head` closes the pipe on purpose, so that needs no message.
    if not error.reader_has_gone:
        sentence = _("Cannot write to standard output: {reason}.").format(reason=error.reason)
        with suppress(OSError):
            print(sentence, file=sys.stderr)
