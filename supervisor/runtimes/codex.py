"""The adapter for Codex, which runs in its own sandbox. All our settings are passed as `-c` options."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from supervisor.runtimes import agent_output, json_fields
from supervisor.runtimes.runtime import MESSAGE, Invocation, Launch, Profile, Runtime, Signal, Usage
from supervisor.text import printable

PROFILE = Profile(
    "codex", "npm install -g @openai/codex", tested="0.177.3",
    unasked="read any file, run the hooks that it is set up with, and run commands in its sandbox, which has"
    " no network and writes only to its worktree, git's objects and refs, and temporary folders.",
    efforts=("minimal", "low", "medium", "high", "xhigh"), enter_delay=0.5,
)  # fmt: skip
# The hook events that we listen to, each with the arguments for the `report` script (see hosts/launcher.py).
_HOOKS = {
    "SessionStart": "",
    "UserPromptSubmit": "prompt UserPromptSubmit",
    "PreToolUse": "call",
    "PostToolUse": "called PostToolUse",
    "Stop": "end",
}


def launch(invocation: Invocation) -> Launch:
    """Return how to start Codex, with a sandbox that is read-only unless the duty is `work`."""
    settings = {
        "approval_policy": '"never"',
        "developer_instructions": _toml_string(invocation.brief),
        "projects": f'{{{_toml_string(str(invocation.main))}={{trust_level="trusted"}}}}',
    }
    if invocation.spec.effort:
        settings["model_reasoning_effort"] = _toml_string(invocation.spec.effort)
    for event, moment in _HOOKS.items():
        command = _toml_string(f"{invocation.report} {moment}")
        settings[f"hooks.{event}"] = f'[{{hooks=[{{type="command",command={command}}}]}}]'
    # Without this flag, Codex silently skips our hooks.
    options = ["--dangerously-bypass-hook-trust", *agent_output.flags(("-m", invocation.spec.model))]
    options += [word for key, value in settings.items() for word in ("-c", f"{key}={value}")]
    options += ["-s", "workspace-write" if invocation.duty == "work" else "read-only"]
    if invocation.duty == "work":
        # Let the sandbox write what a commit needs, but neither git's hooks nor its configuration.
        own, common = invocation.git_dirs
        for folder in (own, common / "objects", common / "refs", common / "logs"):
            options += ["--add-dir", str(folder)]
        if invocation.start_folder != invocation.worktree:
            options += ["--add-dir", str(invocation.worktree)]
    resume = ["resume", invocation.session] if invocation.session else []
    if invocation.headless:
        return Launch(["codex", "exec", "--json", *options, *resume, "-"], invocation.message)
    # With Codex's shared daemon, one window's commands would get the environment of another window.
    argv = ["codex", *resume, "--no-daemon", *options]
    if invocation.message:
        argv.append(MESSAGE)
    return Launch(argv, agent_output.as_message(invocation.message))


def _toml_string(text: str) -> str:
    return json.dumps(printable(text), ensure_ascii=False)


def signal(payload: Mapping[str, Any]) -> Signal | None:
    """Translate a hook's input or a transcript's line into a signal, or None if it is of no interest."""
    transcript, model = json_fields.name(payload, "transcript_path"), json_fields.name(payload, "model")
    call = payload.get("tool_name"), payload.get("tool_input"), payload.get("tool_use_id")
    match payload.get("hook_event_name"):
        case "SessionStart":
            return Signal("started")
        case "UserPromptSubmit" if payload.get("agent_id"):
            return Signal("subagent", transcript=transcript, model=model)
        case "UserPromptSubmit":
            session = json_fields.name(payload, "session_id")
            return Signal("prompted", session=session, transcript=transcript, model=model)
        case "PreToolUse":
            return agent_output.tool_call("call", *call)
        case "PostToolUse":
            return agent_output.tool_call("called", *call)
        case "Stop":
            return Signal("replied", json_fields.text(payload, "last_assistant_message"))
    # A turn that fails or is interrupted fires no hook, but its transcript says so.
    event = json_fields.mapping(payload, "payload") if payload.get("type") == "event_msg" else {}
    if event.get("type") == "task_complete" and event.get("error"):
        return agent_output.failure(json_fields.text(event, "error", "message"))
    return Signal("interrupted") if event.get("type") == "turn_aborted" else None


def ending(output: str) -> Signal | None:
    """Return the reply or the failure that ended a headless run's turn, or None if the turn did not end.

    Only `turn.failed` counts as a failure, because Codex may repeat the request after an `error` event.
    """
    reply = ""
    result = None
    for entry in agent_output.json_lines(output):
        if (
            entry.get("type") == "item.completed"
            and json_fields.text(entry, "item", "type") == "agent_message"
        ):
            reply = json_fields.text(entry, "item", "text")
        elif entry.get("type") == "turn.completed":
            result = Signal("replied", reply)
        elif entry.get("type") == "turn.failed":
            result = agent_output.failure(json_fields.text(entry, "error", "message"))
    return result


def draft(screen: str) -> str | None:
    """Return what is typed in Codex's input box, or None if the box is not on screen."""
    # Drop dim text: that is Codex's suggestion, and was not typed.
    plain = printable(re.sub(r"\x1b\[(?:0;)?2m[^\x1b\n]*", "", screen))
    boxes = re.findall(r"^›(.*)", plain, re.MULTILINE)
    # The selected choice of a dialog starts with the same prompt sign, but is numbered.
    return boxes[-1].strip() if boxes and not re.match(r" \d\. ", boxes[-1]) else None


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    """Yield the conversation's running token totals, if this line of the transcript has them."""
    used = json_fields.mapping(entry, "payload", "info", "total_token_usage")
    if used and json_fields.text(entry, "payload", "type") == "token_count":
        cached = json_fields.tokens(used, "cached_input_tokens")
        uncached = max(0, json_fields.tokens(used, "input_tokens") - cached)
        yield Usage("", None, uncached, json_fields.tokens(used, "output_tokens"), cached)


RUNTIME = Runtime(PROFILE, launch, ending, signal, draft, usage, agent_output.transcript_file)
