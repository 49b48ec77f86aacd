"""What the executable runs: the client, or the lobby if its first argument is --lobby."""

import sys

if sys.argv[1:2] == ["--lobby"]:
    del sys.argv[1]
    from lobby.main import main
else:
    from client.main import main

sys.exit(main())
