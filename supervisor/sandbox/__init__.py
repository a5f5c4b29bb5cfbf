"""Confines what runs an agent's code, for a task with `sandbox = yes`.

`paths` says what may be written and read. Claude Code's own sandbox enforces that for the agent's commands.
For the commands that we run, `confine` has bubblewrap do so, or Seatbelt on macOS.
"""
