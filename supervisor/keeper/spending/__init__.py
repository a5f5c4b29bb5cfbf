"""What agents spend, and the limits that we enforce on it."""
