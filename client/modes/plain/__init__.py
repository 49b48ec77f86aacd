"""`--plain`: everything that the screen does, line by line, for screen readers."""
