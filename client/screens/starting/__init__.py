"""From the main menu to a table."""
