"""Setting up a campaign, and changing its house rules later."""
