"""The steps of a turn. They change the world in place, and only `turn` calls them, on its own copy."""
