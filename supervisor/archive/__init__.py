"""Removes a task's worktree and branch, and keeps what `restore` needs to bring them back."""
