"""Seeded faults against a team at work. `python -m tests.faults SEED TASKS FAULTS` is one trial."""
