"""Tasks that work together: leads and their children, competing attempts, standing rules and the overseer."""
