"""What a table decides, in its waiting room and in its game. Nothing here does any I/O.

Requests and the time go in, and `effects` come out: what to store, and what to send.
"""
