"""The real lobby and real players on a simulated network and clock, with faults injected."""
