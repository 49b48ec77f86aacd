import gc


def start() -> int:
    # Loading makes many objects and no garbage, so collecting as often as usual only slows it.
    # Each frame drawn does leave garbage: with a much higher limit, sweeping it stalls the screen.
    gc.set_threshold(10_000)
    from client.main import main

    return main()


if __name__ == "__main__":
    raise SystemExit(start())
