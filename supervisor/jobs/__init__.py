"""What the keeper's jobs build on: their shared context, their errors, and the processes that they start."""
