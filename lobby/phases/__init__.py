"""A table's decisions in its two phases: the waiting room and the game. Nothing here does any I/O.

Requests and the time go in, and `effects` come out: what to store, and what to send.
"""
