"""Putting a starting world together. `campaign.strategy.presets` holds the plans for one."""
