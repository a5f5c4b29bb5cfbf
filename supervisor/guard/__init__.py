"""The guard: finds what must not land unnoticed, such as undone work, keys, debris and a rewritten check.

`inspection` applies all the rules. Those that need only the changed files have modules of their own.
"""
