"""Accounts, and who sits where."""
