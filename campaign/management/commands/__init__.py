"""Commands that take the place of those in Django."""
