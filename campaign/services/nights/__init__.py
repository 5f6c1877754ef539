"""The club's game night: who is coming, which battles get a table, and telling everyone (C34)."""
