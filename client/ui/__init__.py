"""The terminal, and the parts from which screens are built."""
