"""The adapter for GitHub Copilot CLI. Our hooks and the brief are a plugin in the run's folder."""

import json
import re
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from supervisor.runtimes import agent_output, json_fields
from supervisor.runtimes.runtime import MESSAGE, Invocation, Launch, Profile, Runtime, Signal, Usage
from supervisor.text import printable

PROFILE = Profile(
    "copilot", "npm install -g @github/copilot", tested="1.0.102",
    unasked="run any command and change any file that you can. It has no sandbox.",
    efforts=("low", "medium", "high", "xhigh"), takes_notes=False, enter_delay=0.5,
)  # fmt: skip
# The hook events that we listen to, each with the arguments for the `report` script (see hosts/launcher.py).
_HOOKS = {
    "SessionStart": "",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "call",
    "PostToolUse": "called",
    "Stop": "end",
}


def launch(invocation: Invocation) -> Launch:
    """Return how to start Copilot, with only its reading tools unless the duty is `work`."""
    spec = invocation.spec
    plugin = invocation.folder / "plugin"
    argv = ["copilot", "--allow-all-tools", "--no-ask-user", "--plugin-dir", str(plugin)]
    argv += agent_output.flags(
        ("--model", spec.model), ("--reasoning-effort", spec.effort), ("--session-id", invocation.session)
    )
    if invocation.start_folder != invocation.worktree:
        argv += ["--add-dir", str(invocation.worktree)]
    if invocation.duty != "work":
        argv.append("--available-tools=view,grep,glob")
    if invocation.headless:
        argv += ["--output-format", "json"]
    elif invocation.message:
        argv += ["-i", MESSAGE]
    # Copilot's hooks do not say where the transcript is. So each report gets Copilot's home folder as an
    # extra key: the hook prints the start of a JSON object, and then its input without the opening brace.
    home = invocation.env.get("COPILOT_HOME") or f"{invocation.env.get('HOME')}/.copilot"
    opening = shlex.quote(f'{{"home": {json.dumps(home)}, ')
    report = f"{{ printf %s {opening}; tail -c +2; }} | {invocation.report}"
    hooks = {event: [{"type": "command", "bash": f"{report} {moment}"}] for event, moment in _HOOKS.items()}
    folders = [invocation.env.get("COPILOT_CUSTOM_INSTRUCTIONS_DIRS"), str(plugin)]
    files = {
        "plugin/plugin.json": json.dumps({"name": "supervisor"}),
        "plugin/hooks.json": json.dumps({"version": 1, "hooks": hooks}),
        "plugin/.github/instructions/brief.instructions.md": invocation.brief,
    }
    env = {
        "COPILOT_ALLOW_ALL": "true",  # without this, Copilot asks whether to trust the folder
        "COPILOT_CUSTOM_INSTRUCTIONS_DIRS": ",".join(filter(None, folders)),
    }
    return Launch(argv, agent_output.as_message(invocation.message), files, env)


def signal(payload: Mapping[str, Any]) -> Signal | None:
    """Translate a hook's input or a transcript's line into a signal, or None if it is of no interest."""
    call = payload.get("tool_name"), payload.get("tool_input")
    match payload.get("hook_event_name"):
        case "SessionStart":
            return Signal("started")
        case "UserPromptSubmit":
            session, home = json_fields.name(payload, "session_id"), json_fields.name(payload, "home")
            transcript = f"{home}/session-state/{session}/events.jsonl" if home and session else None
            return Signal("prompted", session=session, transcript=transcript)
        case "PreToolUse":
            return agent_output.tool_call("call", *call)
        case "PostToolUse":
            return agent_output.tool_call("called", *call)
    return _end_of_turn(payload)


def _end_of_turn(event: Mapping[str, Any]) -> Signal | None:
    """Return the reply, error or interruption in one of Copilot's events, or None if it ends no turn.

    No hook is given the reply, so it is read from these events, which are in both the transcript and the
    output.
    """
    data = json_fields.mapping(event, "data")
    if event.get("agentId") or data.get("parentToolCallId"):
        return None  # a subagent's event
    match event.get("type"):
        case "assistant.message" if not data.get("toolRequests"):
            return Signal("replied", json_fields.text(data, "content"))
        case "session.error":
            return agent_output.failure(
                json_fields.text(data, "message"), json_fields.status(data, "statusCode")
            )
        case "abort":
            return Signal("interrupted")
    return None


def ending(output: str) -> Signal | None:
    """Return the last reply, error or interruption in a headless run's output, or None if there is none."""
    for event in reversed(agent_output.json_lines(output)):
        if result := _end_of_turn(event):
            return result
    return None


def draft(screen: str) -> str | None:
    """Return what is typed in Copilot's input box, or None if the box is not on screen."""
    box = re.search(r"^─{8,}\n❯(.*)\n─{8,}(?:\n(?!─).*)*\Z", printable(screen), re.MULTILINE)
    return box[1].strip() if box else None


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    """Yield the tokens of one request, if this line of the transcript records one.

    The record's `cost` is not used, because it counts premium requests and not dollars.
    """
    if entry.get("type") == "session.usage_record":
        used = json_fields.mapping(entry, "data", "usage")
        read = json_fields.tokens(used, "cacheReadTokens")
        written = json_fields.tokens(used, "cacheWriteTokens")
        uncached = max(0, json_fields.tokens(used, "inputTokens") - read - written)
        meter = json_fields.name(entry, "id") or json_fields.fingerprint(entry)
        output = json_fields.tokens(used, "outputTokens")
        yield Usage(meter, json_fields.name(used, "model"), uncached, output, read, written)


RUNTIME = Runtime(PROFILE, launch, ending, signal, draft, usage, agent_output.transcript_file)
