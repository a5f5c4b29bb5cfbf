"""The one background process per repository that starts, watches and stops everything."""
