"""The adapter for Gemini CLI.

Gemini reads hooks only from settings files, so ours are added to `.gemini/settings.json` in the worktree.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from supervisor.files import template
from supervisor.runtimes import agent_output, json_fields
from supervisor.runtimes.runtime import MESSAGE, Invocation, Launch, Profile, Runtime, Signal, Usage
from supervisor.text import printable

PROFILE = Profile(
    "gemini", "npm install -g @google/gemini-cli", tested="0.72.0",
    unasked="run any command and change any file that you can. Its sandbox, a container, is not used.",
    enter_delay=0.5,
    reopens_with_message=False,
)  # fmt: skip
# The hook events that we listen to, each with the arguments for the `report` script (see hosts/launcher.py).
_HOOKS = {
    "SessionStart": "",
    "BeforeAgent": "prompt BeforeAgent",
    "BeforeTool": "call",
    "AfterTool": "called AfterTool",
    "AfterAgent": "end",
}


def launch(invocation: Invocation) -> Launch:
    """Return how to start Gemini, with a read-only policy unless the duty is `work`."""
    argv = ["gemini", "--approval-mode", "yolo"]
    argv += agent_output.flags(("-m", invocation.spec.model), ("-r", invocation.session))
    if invocation.start_folder != invocation.worktree:
        argv += ["--include-directories", str(invocation.worktree)]
    if invocation.duty != "work":
        # Gemini's own plan mode will not do, because it approves its own plan when headless.
        argv += ["--policy", str(invocation.folder / "read-only.toml")]
    if invocation.headless:
        argv += ["-o", "stream-json"]
        # When headless, Gemini joins a hook's context to the prompt, and a resumed conversation then loses
        # both. So the brief is part of the message here, and comes from the SessionStart hook in a window.
        context = {}
        message = f"{invocation.brief}\n\nYour invocation:\n\n{invocation.message}"
    else:
        if invocation.message:
            argv += ["-i", MESSAGE]
        context = {"hookSpecificOutput": {"additionalContext": invocation.brief}}
        message = agent_output.as_message(invocation.message)
    files = {"read-only.toml": template("runtimes/gemini-read-only.toml"), "brief.json": json.dumps(context)}
    # The hooks are the same for every run, because an agent and its reviewer share the settings file. They
    # find their run through SUPERVISOR_RUN, and do nothing for someone who starts Gemini without it.
    commands = {event: f"/bin/sh ./report {moment}" for event, moment in _HOOKS.items()}
    commands["SessionStart"] += "; cat brief.json"
    # They use `printenv` because Gemini would paste the value of a `$NAME` into the command unquoted.
    in_run_folder = 'if printenv SUPERVISOR_RUN > /dev/null; then cd "$(printenv SUPERVISOR_RUN)" && {}; fi'
    hooks = {
        event: [{"hooks": [{"type": "command", "command": in_run_folder.format(command)}]}]
        for event, command in commands.items()
    }
    env = {"GEMINI_CLI_TRUST_WORKSPACE": "true"}
    return Launch(argv, message, files, env, {".gemini/settings.json": hooks})


def signal(payload: Mapping[str, Any]) -> Signal | None:
    """Translate a hook's input or a transcript's line into a signal, or None if it is of no interest."""
    call = payload.get("tool_name"), payload.get("tool_input")
    match payload.get("hook_event_name"):
        case "SessionStart":
            return Signal("started")
        case "BeforeAgent":
            session = json_fields.name(payload, "session_id")
            transcript = json_fields.name(payload, "transcript_path")
            return Signal("prompted", session=session, transcript=transcript)
        case "BeforeTool":
            return agent_output.tool_call("call", *call)
        case "AfterTool":
            return agent_output.tool_call("called", *call)
        # AfterAgent also fires after a failed request, with this placeholder as the response.
        case "AfterAgent" if payload.get("prompt_response") != "[no response text]":
            return Signal("replied", json_fields.text(payload, "prompt_response"))
    # Only the transcript tells of a failed request or an interruption.
    notice = json_fields.text(payload, "content") if payload.get("type") in ("error", "info") else ""
    if notice.startswith("[API Error"):
        return agent_output.failure(notice)
    return Signal("interrupted") if notice == "Request cancelled." else None


def ending(output: str) -> Signal | None:
    """Return the reply or the failure that ended a headless run's turn, or None if the turn did not end.

    The reply is what the agent said after its last tool call.
    """
    reply = ""
    result = None
    for entry in agent_output.json_lines(output):
        if entry.get("type") == "message" and entry.get("role") == "assistant":
            reply += json_fields.text(entry, "content")
        elif entry.get("type") == "tool_use":
            reply = ""
        elif entry.get("type") == "result" and entry.get("status") == "success":
            result = Signal("replied", reply)
        elif entry.get("type") == "result":
            result = agent_output.failure(json_fields.text(entry, "error", "message"))
    return result


def draft(screen: str) -> str | None:
    """Return "" if Gemini's input box is on screen and empty, and otherwise None.

    The box is recognised only by its placeholder, so a box with typed text in it gives None too.
    """
    return "" if re.search(r"^.{0,6}Type your message", printable(screen), re.MULTILINE) else None


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    """Yield the tokens of one request, if this line of the transcript records one."""
    if entry.get("type") == "gemini" and (used := json_fields.mapping(entry, "tokens")):
        cached = json_fields.tokens(used, "cached")
        uncached = max(0, json_fields.tokens(used, "input") - cached)
        output = json_fields.tokens(used, "output") + json_fields.tokens(used, "thoughts")
        meter = json_fields.name(entry, "id") or json_fields.fingerprint(entry)
        yield Usage(meter, json_fields.name(entry, "model"), uncached, output, cached)


RUNTIME = Runtime(PROFILE, launch, ending, signal, draft, usage, agent_output.transcript_file)
