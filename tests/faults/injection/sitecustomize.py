"""With this folder on PYTHONPATH, a step of the keeper raises while `~/break` names it.

That file holds one of `STEPS`, and may name a task after it.
"""

import sys
from importlib import import_module
from pathlib import Path

STEPS = (
    "agents.exits.watch", "agents.exits._consequence", "agents.launch._prepare", "agents.delivery.deliver",
    "agents.watchdog.check", "gates.sequence.run", "landing.building.merge_next",
    "spend.metering.read_usage_files", "inbox.notify.announce",
)  # fmt: skip


def breakable(step, function):
    def wrapped(*args, **options):
        try:
            broken, *names = (Path.home() / "break").read_text().split()
        except (FileNotFoundError, ValueError):
            broken, names = None, []
        if broken == step and set(names) <= {getattr(arg, "name", None) for arg in args}:
            raise ZeroDivisionError("injected")
        return function(*args, **options)

    return wrapped


if "supervisor.keeper" in sys.orig_argv:
    for step in STEPS:
        path, _, name = step.rpartition(".")
        module = import_module(f"supervisor.{path}")
        setattr(module, name, breakable(step, getattr(module, name)))
