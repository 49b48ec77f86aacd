"""Trains the networks of the `normal` and `expert` bots. Only this package needs PyTorch."""
