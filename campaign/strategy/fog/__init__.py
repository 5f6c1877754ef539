"""What each faction has seen of the others (C14). `campaign.strategy.view` shows it."""
