"""What is signed and sent. `docs/protocol.md` describes it."""
