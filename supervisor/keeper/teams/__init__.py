"""Teams, made of tasks, roles and messages alone: the task graph, leads, standing rules and the overseer."""
