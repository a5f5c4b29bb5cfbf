"""The guard: finds what must not land unnoticed, such as undone work, keys, debris and a rewritten check.

`inspection` gathers what the rules need from git. The rules themselves are in the other modules.
"""
