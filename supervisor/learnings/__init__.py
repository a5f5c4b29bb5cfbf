"""Collects what agents have learned in their worktrees into the project's memory files (CLAUDE.md).

`harvest` finds lessons in worktrees, and `collect` offers them to the owner and writes the accepted ones.
`union` merges two branches' versions of a memory file. The other modules read and edit the Markdown.
"""

# The memory files, relative to a checkout. A lesson that belongs to neither in particular goes to the first.
MEMORY_FILES = (".claude/CLAUDE.md", "CLAUDE.md")
