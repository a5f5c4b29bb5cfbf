"""What the shells show about tasks, as data. Nothing here changes a task's work."""
