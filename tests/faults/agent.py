"""The stand-in agent of the trial. It picks each turn's mistake, and has `turn.sh` do the work.

Its own record is in its HOME, on a disk that never fills.
"""

import contextlib
import fcntl
import os
import runpy
import shlex
import sys
from pathlib import Path

HOME, TASK = Path.home(), os.environ["SUPERVISOR_TASK"]


def next_mistake():
    """Take the next line of `~/plan`, which all agents share. The turn after a mistake makes none."""
    with contextlib.suppress(FileNotFoundError):
        (HOME / f"{TASK}.erred").unlink()
        return "none"
    plan = (HOME / "plan").read_text().split()
    with (HOME / "mistakes").open("a+") as made:
        fcntl.flock(made, fcntl.LOCK_EX)
        made.seek(0)
        mistake = plan[len(made.readlines()) % len(plan)]
        made.write(f"{mistake}\n")
    if mistake != "none":
        (HOME / f"{TASK}.erred").touch()
    return mistake


def script(agent, message):
    with contextlib.suppress(FileNotFoundError):
        return "FAIL: " + (HOME / "error").rename(HOME / f"error-{os.getpid()}").read_text()
    mistake = next_mistake()
    turn = shlex.join(["sh", "-e", str(Path(__file__).with_name("turn.sh")), mistake])
    outcome = "" if mistake == "no_outcome" else r"\nOUTCOME: done"
    # An agent sees that a command has failed, as on a full disk, and tries again.
    work = f"until {turn} 2>> ~/{TASK}.errors; do sleep 0.5; done"
    return f"RUN: {work}\nSAY: LEARNING: The lesson of {TASK}.{outcome}"


lock = os.open(HOME / f"{TASK}.lock", os.O_CREAT)
try:
    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
except BlockingIOError:
    (HOME / "twice").write_text(TASK)
stand_in = runpy.run_module(sys.argv.pop(1))
stand_in["Agent"].next_script = script
stand_in["main"]()
