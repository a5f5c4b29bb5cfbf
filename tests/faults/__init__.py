"""Faults against a team at work. `python -m tests.faults SEED TASKS FAULTS [STRATEGY]` is one trial."""
