from lobby.main import main

raise SystemExit(main())
