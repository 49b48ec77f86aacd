"""A seeded search for a host who can break the protocol's promises to honest players."""
