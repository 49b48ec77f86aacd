"""The cryptography of the fair deal. `docs/protocol.md` explains how the parts fit."""
