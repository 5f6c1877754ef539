"""The machinery of a battle, and the rules that editions and modules put together. See docs/programmers/engine.md."""
