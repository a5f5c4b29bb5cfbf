"""Where a run lives: a tmux window or a detached process."""
