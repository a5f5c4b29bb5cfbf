"""An agent's life: its launch, what it reports and is told, its timers, and its exit."""
