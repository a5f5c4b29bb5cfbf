"""Follows finished tasks' pull requests on their forge."""
