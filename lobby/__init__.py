"""hearts-lobby: seats players, then stores and relays their signed moves. All of it is internal."""
