"""Small trio helpers."""

import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Protocol, TypeVar

import trio

T = TypeVar("T")


class Offload(Protocol):
    """Runs slow work away from the event loop. A simulation passes one that uses no threads."""

    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...


class Interrupted(Exception):
    """The program was told to stop. `number` is that of the signal."""

    def __init__(self, number: int) -> None:
        self.number = number


class Notifier:
    """Wakes whoever is waiting, each time that something changes."""

    def __init__(self) -> None:
        self._event = trio.Event()

    def notify(self) -> None:
        self._event.set()
        self._event = trio.Event()

    async def wait(self) -> None:
        await self._event.wait()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self.wait()


@asynccontextmanager
async def background() -> AsyncIterator[trio.Nursery]:
    """A nursery whose tasks are cancelled when the block ends.

    A single error is raised as itself. Only several errors are raised as an exception group.
    """
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        errors = leaves(group)
        # Cancellation is not an error, and the scope that caused it will raise it again.
        failures = [error for error in errors if not isinstance(error, trio.Cancelled)]
        if len(failures) > 1:
            raise
        error = (failures or errors)[0]
        raise error from error.__cause__


def leaves(error: BaseException) -> list[BaseException]:
    """Every error in an exception group, however nested. For any other error, only that error."""
    if isinstance(error, BaseExceptionGroup):
        return [leaf for inner in error.exceptions for leaf in leaves(inner)]
    return [error]


@asynccontextmanager
async def interruptible() -> AsyncIterator[None]:
    """Turns Ctrl-C, Ctrl-Break, SIGTERM and SIGHUP into `Interrupted`, so that clean-up runs.

    A signal other than Ctrl-C that is being ignored stays ignored.
    """

    async def watch(signals: AsyncIterator[int]) -> None:
        raise Interrupted(await anext(signals))

    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    # Under nohup, SIGHUP is ignored on purpose.
    wanted = [n for n in numbers if n == signal.SIGINT or signal.getsignal(n) != signal.SIG_IGN]
    with trio.open_signal_receiver(*wanted) as signals:
        async with background() as nursery:
            nursery.start_soon(watch, signals)
            yield
