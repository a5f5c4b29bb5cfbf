"""`python -m benchmarks [NAME]...` measures an installed wheel, and exits 1 if a target is missed."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import install

ALL = [
    "launch",
    "overhead",
    "idle",
    "history",
    "loop",
    "batches",
    "cluster",
    "scale",
    "limits",
    "screens",
    "review",
    "questions",
]

with tempfile.TemporaryDirectory() as folder:
    installed = install(Path(folder))
    missed = False
    for name in sys.argv[1:] or ALL:
        for figure in import_module(f"benchmarks.{name}").measure(installed):
            print(figure, flush=True)
            missed |= figure.value > figure.target
sys.exit(missed)
