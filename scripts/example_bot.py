"""A whole bot on `--json`: `python scripts/example_bot.py HOST:PORT`, or no address for bots."""

import json
import subprocess
import sys


def rank(card):
    return "23456789TJQKA".index(card[0])


# -P, or a file of your own called client.py would be run instead.
line = [sys.executable, "-P", "-m", "client", "--json", *sys.argv[1:]]
with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as client:
    for event in map(json.loads, client.stdout):
        if event["event"] == "ask_pass":
            answer = {"pass": sorted(event["cards"], key=rank)[-3:]}
        elif event["event"] == "ask_play":
            answer = {"play": min(event["legal"], key=rank)}
        else:
            if event["event"] in ("scored", "game_over", "error"):
                print(event)
            continue
        print(json.dumps(answer), file=client.stdin, flush=True)
sys.exit(client.returncode)
