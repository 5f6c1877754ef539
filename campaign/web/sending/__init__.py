"""What every form shares: being sent twice, sent from a stale page, or sent after the session has gone."""
