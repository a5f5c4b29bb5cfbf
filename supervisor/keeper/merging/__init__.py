"""How work lands: early warnings, pull requests, and a queue that lands only what has passed its checks."""
