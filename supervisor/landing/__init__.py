"""Lands the tasks of the merge queue. The target moves only to a merged result that has passed its checks."""
