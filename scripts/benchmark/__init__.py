"""Measures speed and load beside baselines, through the real programs on loopback. Linux only."""
