"""The adapter for OpenCode.

Our settings are passed in `OPENCODE_CONFIG_CONTENT`, and our plugin, `templates/runtimes/opencode.mjs`,
reports what the agent does.
"""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from supervisor.files import template
from supervisor.runtimes import agent_output, json_fields
from supervisor.runtimes.runtime import MESSAGE, Invocation, Launch, Profile, Runtime, Signal, Usage
from supervisor.text import printable

PROFILE = Profile(
    "opencode", "npm install -g opencode-ai", tested="1.19.5",
    unasked="run any command and change any file that you can. It has no sandbox.",
    efforts=("minimal", "low", "medium", "high", "xhigh", "max"), takes_notes=False, enter_delay=0.5,
    reopens_with_message=False,
)  # fmt: skip
# The permissions of a read-only run. OpenCode's own plan agent will not do: it can write through the shell.
_READ_ONLY = {"*": "deny"} | dict.fromkeys(("read", "grep", "glob", "list", "external_directory"), "allow")


def launch(invocation: Invocation) -> Launch:
    """Return how to start OpenCode, with only its reading tools unless the duty is `work`."""
    spec, start = invocation.spec, str(invocation.start_folder)
    permission = {"*": "allow", "question": "deny"} if invocation.duty == "work" else _READ_ONLY
    agent: dict[str, Any] = {"mode": "primary", "permission": permission}
    agent |= {key: value for key, value in (("model", spec.model), ("variant", spec.effort)) if value}
    config = json.loads(invocation.env.get("OPENCODE_CONFIG_CONTENT") or "{}")
    config["instructions"] = [*config.get("instructions", []), str(invocation.folder / "brief.md")]
    config["plugin"] = [*config.get("plugin", []), (invocation.folder / "opencode.mjs").as_uri()]
    config["agent"] = {**config.get("agent", {}), "supervised": agent}
    files = {name: template(f"runtimes/{name}") for name in ("opencode.mjs", "report.mjs")}
    files["brief.md"] = invocation.brief
    # OpenCode prefers $PWD to its real working directory, so the worktree is named explicitly.
    if invocation.headless:
        argv = ["opencode", "run", "--dir", start, "--format", "json", "--title", spec.name]
    else:
        argv = ["opencode", start]
        if invocation.message:
            argv += ["--prompt", MESSAGE]
    argv += ["--agent", "supervised", *agent_output.flags(("-m", spec.model), ("-s", invocation.session))]
    env = {"OPENCODE_CONFIG_CONTENT": json.dumps(config)}
    return Launch(argv, agent_output.as_message(invocation.message), files, env)


def signal(payload: Mapping[str, Any]) -> Signal | None:
    """Translate a report of our plugin into a signal, or return None if it is of no interest."""
    match event := payload.get("event"):
        case "started" | "prompted":
            return Signal(event, session=json_fields.name(payload, "session"))
        case "call" | "called":
            return agent_output.tool_call(
                event, payload.get("tool"), payload.get("arguments"), payload.get("id")
            )
        case "ended" if payload.get("error"):
            return _error_signal(json_fields.mapping(payload, "error"))
        case "ended":
            return Signal("replied", json_fields.text(payload, "text"))
    return None


def _error_signal(error: Mapping[str, Any]) -> Signal:
    """Return the signal for one of OpenCode's errors, among which it counts an interruption by the user."""
    if error.get("name") == "MessageAbortedError":
        return Signal("interrupted")
    text = json_fields.text(error, "data", "message") or json_fields.text(error, "name")
    return agent_output.failure(text, json_fields.status(error, "data", "statusCode"))


def ending(output: str) -> Signal | None:
    """Return the reply or the error that ended a headless run's turn, or None if the turn did not end.

    OpenCode has no result event. A turn is over when a step finishes with the reason `stop`.
    """
    reply = ""
    result = None
    for entry in agent_output.json_lines(output):
        if entry.get("type") == "step_start":
            reply = ""
            result = None
        elif entry.get("type") == "text":
            reply += json_fields.text(entry, "part", "text")
        elif entry.get("type") == "step_finish" and json_fields.text(entry, "part", "reason") == "stop":
            result = Signal("replied", reply)
        elif entry.get("type") == "error":
            result = _error_signal(json_fields.mapping(entry, "error"))
    return result


def draft(screen: str) -> str | None:
    """Return what is typed in OpenCode's input box, or None if the box is not on screen."""
    box = re.search(r"((?:^ *┃.*\n)+) *┃ +Supervised .*\n *╹", printable(screen), re.MULTILINE)
    return box[1].replace("┃", "").strip() if box else None


def usage_files(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    """Return a headless run's output file. In a window there is none, and our plugin reports the usage."""
    return [str(folder / "output")] if headless else []


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    """Yield the tokens and cost of one step, from our plugin's report or a headless run's output."""
    step = json_fields.mapping(entry, "part" if entry.get("type") == "step_finish" else "step")
    if step:
        used = json_fields.mapping(step, "tokens")
        yield Usage(
            meter=json_fields.name(step, "id") or json_fields.fingerprint(step),
            model=json_fields.name(entry, "model"),
            input=json_fields.tokens(used, "input"),
            output=json_fields.tokens(used, "output") + json_fields.tokens(used, "reasoning"),
            cache_read=json_fields.tokens(used, "cache", "read"),
            cache_write=json_fields.tokens(used, "cache", "write"),
            # OpenCode says 0 for a model whose price it does not know.
            cost_usd=json_fields.dollars(step, "cost") or None,
        )


RUNTIME = Runtime(PROFILE, launch, ending, signal, draft, usage, usage_files)
