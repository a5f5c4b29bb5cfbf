"""Adapters for agent CLIs. Each turns a `Job` into a command line, and the agent's reports into `Signal`s."""
