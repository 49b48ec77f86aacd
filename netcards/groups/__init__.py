"""Groups: the same friends each week, their season, and an evening of several tables."""
