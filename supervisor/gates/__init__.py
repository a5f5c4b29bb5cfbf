"""The gates, which judge a task's work between the agent's `OUTCOME: done` and the state `done`."""
