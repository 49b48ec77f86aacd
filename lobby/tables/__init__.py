"""The running tables: each phase with its connections, its clock, its storage and its bots."""
