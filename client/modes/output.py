"""Lines to standard output."""


def say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)
