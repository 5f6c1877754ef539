"""What the players are given before a game, note during it and read after it."""
