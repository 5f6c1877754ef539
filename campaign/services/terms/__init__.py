"""Ending a battle without playing it: a concession, or a quick result that both sides accept (C32)."""
