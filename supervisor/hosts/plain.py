"""Runs an agent that has no hooks, and reports for it."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.hosts import launcher

MAX_REPLY = 200_000


def report(**signal: Any) -> None:
    folder = Path(os.environ["SUPERVISOR_RUN"])
    process.run(launcher.report_command(folder), stdin=json.dumps({"signal": signal}))


def conclude(**signal: Any) -> None:
    """In the run's output, which in a window is ours alone."""
    with (Path(os.environ["SUPERVISOR_RUN"]) / "output").open("a") as output:
        output.write("\n" + json.dumps({"ending": signal}) + "\n")


def main() -> None:
    prompt = Path(os.environ["SUPERVISOR_RUN"], "prompt").read_text(errors="replace")
    report(kind="prompted", session="none")
    # One long call, as we cannot see its progress.
    report(kind="call", text=os.path.basename(sys.argv[1]), call="all")
    printed = bytearray()
    with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE) as agent:
        assert agent.stdout
        while chunk := os.read(agent.stdout.fileno(), 65536):
            printed = (printed + chunk)[-MAX_REPLY - 4 * len(prompt) :]
            os.write(1, chunk)
    if agent.returncode:
        sys.exit(agent.returncode if agent.returncode > 0 else 128 - agent.returncode)
    # An echo of the prompt holds our own OUTCOME lines.
    conclude(kind="replied", text=printed.decode(errors="replace").replace(prompt.strip(), "")[-MAX_REPLY:])


if __name__ == "__main__":
    main()
