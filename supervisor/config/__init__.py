"""Reads what the user sets up (task files, billing, models, roles), and writes a project's first files."""
