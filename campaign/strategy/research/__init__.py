"""Advances that a faction pays for, and what they let it build (C28)."""
