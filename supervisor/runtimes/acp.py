"""Any Agent Client Protocol agent. `gatekeeper.acp_client` speaks to it, and reports as a command does."""

from __future__ import annotations

import json
import shlex

from supervisor import process
from supervisor.runtimes import claude, command
from supervisor.runtimes.base import Job, Launch, Profile

# The protocol's usage figures, sessions and modes differ from agent to agent, so we rely on none of them.
PROFILE = Profile(
    "", unasked="whatever it does not ask permission for. What it does ask goes to the gatekeeper.",
    metered=False, windows=False, interactive=False, resumes=False, read_only=False, takes_notes=False,
)  # fmt: skip
signal, ending, draft, usage_files, usage = (
    command.signal,
    command.ending,
    command.draft,
    command.usage_files,
    command.usage,
)


def launch(job: Job) -> Launch:
    words = [
        word.replace("{model}", job.spec.model or "")
        for word in shlex.split(job.spec.runtime.removeprefix("acp:"))
    ]
    argv = [*process.python_module("supervisor.gatekeeper.acp_client"), *words]
    return Launch(argv, f"{job.brief}\n\n{job.message}", {"billing.json": json.dumps(claude.billing(job))})
