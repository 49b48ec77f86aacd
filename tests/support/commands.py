"""Running the real commands, and waiting for them."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.programs import PATIENCE, ROOT, command


def run(program, *arguments, typed=b"", **environment):
    done = subprocess.run(
        command(program, *arguments),
        input=typed,
        capture_output=True,
        cwd=ROOT,
        timeout=120,
        env=os.environ | environment,
    )
    output = (done.stdout + done.stderr).decode(errors="replace")
    assert "Traceback" not in output
    return done.returncode, output


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return result


def finish(*clients):
    # Not a `with`: after a time-out that would wait for ever on the readers of a stalled game.
    pool = ThreadPoolExecutor()
    endings = list(pool.map(lambda client: client.play_until("game_over"), clients))
    pool.shutdown()
    assert [client.process.wait(30) for client in clients] == [0] * len(clients)
    assert all(ending == endings[0] for ending in endings)
    return endings[0]
