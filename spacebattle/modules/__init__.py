"""Optional rules. Each is a `Module` named `MODULE`; see docs/engine.md."""
