"""What a referee does to a running campaign."""
