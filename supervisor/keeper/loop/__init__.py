"""The one loop: from an agent's `done`, through the gates, to `done` or back to the agent."""
