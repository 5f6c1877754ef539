"""Space battles before and after the fight, and those fought at a table."""
