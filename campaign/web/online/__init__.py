"""Space battles commanded in the browser."""
