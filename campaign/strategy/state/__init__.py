"""The parts of a world, and what always holds of them."""
