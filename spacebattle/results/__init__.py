"""How a battle ended, and the checks on a result that a person entered."""
