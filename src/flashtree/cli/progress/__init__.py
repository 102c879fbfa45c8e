"""`flashtree progress` and its subcommands."""
