import gc


def start() -> int:
    # Loading makes many objects and no garbage, so collecting as often as usual only slows it.
    gc.set_threshold(200_000)
    from client.main import main

    return main()


if __name__ == "__main__":
    raise SystemExit(start())
