"""Troops: their kinds, their units, and how they are lost."""
