"""Notices and reminders by mail and by Discord webhook. Both are opt-in, and the site works with neither."""
