"""A ship on paper: its design, its record sheet and the damage marked on it."""
