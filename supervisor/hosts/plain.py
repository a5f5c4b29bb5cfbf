"""Runs an agent CLI that has no hooks, and reports to the keeper on its behalf.

A launcher starts it as `python -m supervisor.hosts.plain COMMAND...`, with the run's folder in
`$SUPERVISOR_RUN`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.hosts import launcher

MAX_REPLY = 200_000  # how many characters, from the end of the output, count as the reply


def report(**signal: Any) -> None:
    """Send the keeper a report from the current run. The arguments are the fields of a `Signal`."""
    folder = Path(os.environ["SUPERVISOR_RUN"])
    process.run(launcher.report_command(folder), stdin=json.dumps({"signal": signal}))


def conclude(**signal: Any) -> None:
    """Record how the turn ended, as a JSON line at the end of the current run's `output` file.

    The arguments are the fields of a `Signal`, which `runtimes.command.ending` reads back. In a window, the
    agent prints to the terminal, so this line is all that the file contains.
    """
    with (Path(os.environ["SUPERVISOR_RUN"]) / "output").open("a") as output:
        output.write("\n" + json.dumps({"ending": signal}) + "\n")


def main() -> None:
    """Run the command in `sys.argv`, pass its output on, and record that output as the agent's reply.

    If the command fails, exit with its code and record no reply.
    """
    prompt = Path(os.environ["SUPERVISOR_RUN"], "prompt").read_text(errors="replace")
    report(kind="prompted", session="none")
    # The agent's progress cannot be seen, so the whole turn is reported as one long tool call.
    report(kind="call", text=os.path.basename(sys.argv[1]), call="all")
    printed = bytearray()
    # Leave room for an echo of the prompt, at up to four bytes for each character.
    kept_bytes = MAX_REPLY + 4 * len(prompt)
    with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE) as agent:
        assert agent.stdout
        while chunk := os.read(agent.stdout.fileno(), 65536):
            printed = (printed + chunk)[-kept_bytes:]
            os.write(1, chunk)
    if agent.returncode:
        # A negative code is a signal, which a shell would report as 128 plus its number.
        sys.exit(agent.returncode if agent.returncode > 0 else 128 - agent.returncode)
    # The prompt explains the OUTCOME lines, so an echo of it must not be mistaken for the agent's outcome.
    reply = printed.decode(errors="replace").replace(prompt.strip(), "")
    conclude(kind="replied", text=reply[-MAX_REPLY:])


if __name__ == "__main__":
    main()
