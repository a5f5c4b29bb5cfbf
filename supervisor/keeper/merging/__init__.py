"""The merge queue: a target only ever moves to a result that has passed its checks."""
