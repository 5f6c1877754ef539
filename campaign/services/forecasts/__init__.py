"""The odds of a space battle."""
