"""A seeded search for a host, a guest or a forger who can break a promise to an honest player."""
