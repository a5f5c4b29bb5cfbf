"""Brings lessons from agents' worktrees home to the project's memory files."""

# Relative to a checkout. The first is where a lesson goes when nothing points to the other.
MEMORY_FILES = (".claude/CLAUDE.md", "CLAUDE.md")
