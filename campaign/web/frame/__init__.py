"""What surrounds every page: its links, its context and the factions' emblems."""
