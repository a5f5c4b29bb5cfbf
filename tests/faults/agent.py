"""The stand-in agent, doing work that can be traced. Its own record is on a disk that never fills."""

import contextlib
import fcntl
import os
import runpy
import sys
from pathlib import Path

HOME, TASK = Path.home(), os.environ["SUPERVISOR_TASK"]
# A piece of work is two files, and the check fails while one is alone. Every other piece is committed.
WORK = """id=$SUPERVISOR_TASK-$$; mkdir -p work
echo $id > work/$id.a && echo work/$id.a >> ~/files; sleep 0.3
for a in work/$SUPERVISOR_TASK-*.a; do cp $a ${a%a}b; done
[ $(($$ % 2)) = 0 ] && git add -A && git commit -qm $id && git rev-parse HEAD >> ~/commits"""


def script(agent, message):
    with contextlib.suppress(FileNotFoundError):
        return "FAIL: " + (HOME / "error").rename(HOME / f"error-{os.getpid()}").read_text()
    work = WORK.replace("\n", "; ")
    return rf"RUN: {work}" + "\n" + rf"SAY: LEARNING: The lesson of {TASK}.\nOUTCOME: done"


lock = os.open(HOME / f"{TASK}.lock", os.O_CREAT)
try:
    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
except BlockingIOError:
    (HOME / "twice").write_text(TASK)
stand_in = runpy.run_module(sys.argv.pop(1))
stand_in["Agent"].next_script = script
stand_in["main"]()
