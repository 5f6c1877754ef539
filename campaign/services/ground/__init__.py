"""Ground battles, and the troops and missions that they draw on."""
