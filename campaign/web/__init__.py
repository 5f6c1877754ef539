"""Pages: one package for each feature."""
