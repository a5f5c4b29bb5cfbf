"""What agents cost: metering and pricing their usage, adding it up, and enforcing budgets."""
