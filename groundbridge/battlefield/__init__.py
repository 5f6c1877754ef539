"""What is on the table: the mission, the terrain, and which part of each force."""
