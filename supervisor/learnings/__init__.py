"""Brings lessons from agents' worktrees home to the project's memory files."""
