"""The files that describe ground work outside a campaign."""
