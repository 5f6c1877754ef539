"""The campaign site."""
