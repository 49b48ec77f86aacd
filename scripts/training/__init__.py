"""Trains the network of the `normal` and `expert` bots by PPO self-play."""
