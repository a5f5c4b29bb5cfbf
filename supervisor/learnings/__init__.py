"""Collects what agents have learned in their worktrees into the project's memory files (CLAUDE.md).

`memory_files` says which files those are.
`harvest` finds lessons in worktrees, and `collect` offers them to the user and writes the accepted ones.
`union` merges two branches' versions of a memory file. The other modules read and edit the Markdown.
"""

# These are memory files in every project. `memory_files` finds the others.
CLAUDE_FILES = (".claude/CLAUDE.md", "CLAUDE.md")
