"""Designs: a person's own, and those that a faction can build."""
