"""An installed wheel with compiled bytecode, a sandbox that runs it, and the table of results."""

import contextlib
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from tests.sandbox import ROOT, Sandbox


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    target: float
    unit: str
    detail: str = ""

    def __str__(self):
        verdict = "ok" if self.value <= self.target else "MISSED"
        value = f"{self.value:6.2f}{self.unit:3}"
        return f"{self.name:52} {value} at most {self.target:<5g} {verdict:6} {self.detail}"


def install(folder: Path) -> Path:
    """Returns the venv's bin folder. pip compiles the bytecode."""
    pip = [folder / "venv/bin/python", "-m", "pip", "-q"]
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    subprocess.run(
        [*pip, "install", "-c", ROOT / "constraints.txt", f"{next(folder.glob('*.whl'))}[cluster]"],
        check=True,
        capture_output=True,
    )
    return folder / "venv/bin"


@contextlib.contextmanager
def sandbox(installed: Path):
    box = Sandbox()
    box.env["PATH"] = f"{box.bin}:{installed}:/usr/bin:/bin"
    try:
        yield box
    finally:
        box.close()


def seconds(work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def in_turns(measure, cases, repeats) -> list[float]:
    """The median for each case. They take turns, so that a change in the machine's load hits all alike."""
    rounds = [[measure(case) for case in cases] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def medians(*works, repeats=21) -> list[float]:
    return in_turns(seconds, works, repeats)


def share_of_a_core(process, window=20) -> float:
    """In percent. The programs that it runs count too."""
    before, began = sum(process.cpu_times()[:4]), time.perf_counter()
    time.sleep(window)
    return 100 * (sum(process.cpu_times()[:4]) - before) / (time.perf_counter() - began)


_FILL = """
import sys
from supervisor.project.project import open_project
from supervisor.model import Spec, State
store = open_project(create=True).store
with store.transaction():
    for i in range(int(sys.argv[1])):
        spec = Spec(f"t{i}", f"t{i}", f"Do thing {i}.", after=(f"t{i - 1}",) if i % 10 else ())
        store.add_task(spec, State.DRAFT, "", "human")
    for i in range(int(sys.argv[2])):
        store.log(f"t{i % 50}", "keeper", "tool", f"pytest tests/test_{i}.py")
"""


def fill(box, *, tasks=0, events=0):
    """Store drafts, in chains of ten, and events."""
    box.run("python", "-c", _FILL, tasks, events)
