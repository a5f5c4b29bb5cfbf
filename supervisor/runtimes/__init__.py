"""Agent CLIs: a job in, a command line out; the agent's output in, signals out."""
