"""A row for each battle, the results that people report, and replays."""
