"""The strategic game as pure functions over one world document. No Django."""
