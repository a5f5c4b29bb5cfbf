"""An agent's life: its brief, its launch, what it reports and is told, its timers, and its exit."""
