"""Which battles get the club's tables, and who sits at each (C34)."""
