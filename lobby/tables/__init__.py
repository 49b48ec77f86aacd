"""The running tables: each waiting room or game, with its connections, timer, storage and bots."""
