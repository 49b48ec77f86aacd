"""An evening at a lobby: finding it, choosing among its tables, and sitting down at one."""
