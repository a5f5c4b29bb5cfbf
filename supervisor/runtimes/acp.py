"""The adapter for any agent that speaks the Agent Client Protocol (ACP), named as `acp:COMMAND`.

`gatekeeper.acp_client` talks to the agent, and reports to the keeper in the same way as `hosts.plain` does
for a plain command. So only `launch` differs from the `command` adapter.
"""

import json
import shlex

from supervisor import process
from supervisor.runtimes import claude, command
from supervisor.runtimes.runtime import Invocation, Launch, Profile, Runtime

# The protocol's usage figures, sessions and modes differ from agent to agent, so we rely on none of them.
PROFILE = Profile(
    "", unasked="whatever it does not ask permission for. What it does ask goes to the gatekeeper.",
    metered=False, windows=False, interactive=False, resumes=False, read_only=False, takes_notes=False,
)  # fmt: skip


def launch(invocation: Invocation) -> Launch:
    """Return how to run the agent under our ACP client, with the brief and the message as one prompt.

    `billing.json` is for the gatekeeper's judge, which runs on Claude whatever the agent is.
    """
    words = shlex.split(invocation.spec.runtime.removeprefix("acp:"))
    filled = [word.replace("{model}", invocation.spec.model or "") for word in words]
    argv = [*process.python_module("supervisor.gatekeeper.acp_client"), *filled]
    files = {"billing.json": json.dumps(claude.billing(invocation))}
    return Launch(argv, f"{invocation.brief}\n\n{invocation.message}", files)


RUNTIME = Runtime(PROFILE, launch, command.ending)
