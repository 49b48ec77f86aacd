"""What the client keeps in its data folder. `docs/files.md` describes the formats."""
