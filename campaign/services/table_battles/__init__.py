"""Space battles fought at a table."""
