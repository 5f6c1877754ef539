"""Moving a turn on: its jobs, the clock and its dice."""
