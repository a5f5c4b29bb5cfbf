"""Adapters for agent CLIs. Each turns an `Invocation` into a command line, and reports into `Signal`s."""
