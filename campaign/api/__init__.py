"""The API: one module for each feature."""
