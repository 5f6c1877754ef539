"""The club's game night (C34)."""
