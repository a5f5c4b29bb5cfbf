"""Adding, editing, starting, stopping and cleaning tasks, and choosing which of them start next."""
