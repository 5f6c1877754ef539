"""The odds of a space battle: asking for a forecast, and its plots."""
