"""The referee's desk and tools, and the pages where any member looks after their own seat."""
