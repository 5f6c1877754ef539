"""What has happened: reports, messages and exports."""
