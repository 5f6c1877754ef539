"""Space battles that people command in the browser, in a campaign or as a one-off."""
