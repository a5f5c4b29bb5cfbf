"""The keeper: one background process per repository, which starts, watches and ends all runs."""
