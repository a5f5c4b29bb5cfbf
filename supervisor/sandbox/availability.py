"""Finds out whether the sandbox can start on this machine, and in this repository."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.runtimes.base import Confinement
from supervisor.sandbox import confine
from supervisor.text import one_line

INSTALL = "sudo apt-get install bubblewrap socat"
_TIMEOUT = 20.0


def problem(git_common_dir: Path, env: Mapping[str, str]) -> str | None:
    """Return why the sandbox cannot start, with the next step, or None if it can.

    It runs a program, so call it outside a transaction.
    """
    if (git_common_dir / "reftable").is_dir():
        return (
            "The sandbox cannot protect one branch of a repository that stores its refs as a reftable. "
            "Run `git refs migrate --ref-format=files`, or set `sandbox = no`."
        )
    needed = ("sandbox-exec",) if sys.platform == "darwin" else ("bwrap", "socat")
    if missing := [name for name in needed if not shutil.which(name, path=env.get("PATH"))]:
        return f"The sandbox needs {' and '.join(missing)}. Run `{INSTALL}`, or set `sandbox = no`."
    try:
        argv = [*confine.prefix(Confinement(), env), "/bin/sh", "-c", ":"]
        done = process.run(argv, env=process.inheritable(env), timeout=_TIMEOUT)
    except SupervisorError as error:
        done = process.Finished(1, "", error.message)
    if done.ok:
        return None
    return (
        f"The sandbox cannot start: {one_line(done.err, 200) or f'exit {done.code}'}. It needs bubblewrap "
        f"(`{INSTALL}`) and user namespaces, which a container or AppArmor may forbid. "
        "Allow those, or set `sandbox = no`."
    )
