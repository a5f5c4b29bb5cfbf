"""A task's branch and worktree: making, furnishing, removing and restoring them."""
