"""Signing up and in, a person's own account, and their list of campaigns."""
