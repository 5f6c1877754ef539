"""Orders, deadlines and dice, and the jobs that take a campaign from one turn to the next."""
