"""From a draft map to a running campaign."""
