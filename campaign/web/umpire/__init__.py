"""Phone pages on which the site umpires a subship battle at a table."""
