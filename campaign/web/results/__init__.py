"""What the pages for a space result and a ground result share."""
