"""Checks the rules against two other models of Hearts, move by move."""
