"""One module for each `highground` command."""
