"""A task's branch and worktree: creating, seeding, combining, archiving, cleaning and restoring them."""
