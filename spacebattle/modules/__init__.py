"""Optional rules. Each is a `Module` named `MODULE`; see docs/programmers/engine.md."""
