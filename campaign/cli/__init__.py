"""The `highground` command: its subcommands, the launcher, backups and benchmarks."""
