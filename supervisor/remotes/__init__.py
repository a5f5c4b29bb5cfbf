"""Syncing with a remote, and opening and following pull requests on its forge."""
