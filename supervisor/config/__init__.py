"""What the user sets up: task files, billing, models and the project's scaffold."""
