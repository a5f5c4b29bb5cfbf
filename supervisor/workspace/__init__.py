"""A task's branch and worktree: what they start from, what is copied in, and whose files are whose."""
