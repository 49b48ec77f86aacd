"""One player's decisions: what to sign, save and send. None of it does I/O."""
