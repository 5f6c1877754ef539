"""What every layer needs: errors, dice, declared settings, and reading documents and sheets. No Django."""
