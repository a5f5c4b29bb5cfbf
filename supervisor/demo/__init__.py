"""A tour that needs no account: a sample repository, and agents that follow a script."""
