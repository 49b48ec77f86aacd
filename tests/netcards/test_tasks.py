import pytest
import trio

from netcards.io.tasks import background, leaves


async def fail(error):
    try:
        await trio.sleep(1)
    finally:
        raise error


async def test_one_error_is_raised_bare(autojump_clock):
    with pytest.raises(KeyError):
        async with background() as nursery:
            nursery.start_soon(fail, KeyError())
            nursery.start_soon(trio.sleep_forever)
            await trio.sleep_forever()


async def test_of_several_errors_none_is_lost(autojump_clock):
    errors = [KeyError(), OSError(), ValueError()]
    with pytest.raises(ExceptionGroup) as raised:
        async with background() as nursery:
            for error in errors:
                nursery.start_soon(fail, error)
            await trio.sleep_forever()
    assert set(leaves(raised.value)) == set(errors)
