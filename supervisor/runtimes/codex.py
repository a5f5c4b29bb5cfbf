"""Codex, in its own sandbox. All our settings travel as `-c` options."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from supervisor.runtimes import reading
from supervisor.runtimes.base import MESSAGE, Job, Launch, Profile, Signal, Usage
from supervisor.text import printable

PROFILE = Profile(
    "codex", "npm install -g @openai/codex", tested="0.177.3",
    unasked="read any file, run the hooks that it is set up with, and run commands in its sandbox, which has"
    " no network and writes only to its worktree, git's objects and refs, and temporary folders.",
    efforts=("minimal", "low", "medium", "high", "xhigh"), enter_delay=0.5,
)  # fmt: skip
_HOOKS = {
    "SessionStart": "",
    "UserPromptSubmit": "prompt UserPromptSubmit",
    "PreToolUse": "call",
    "PostToolUse": "called PostToolUse",
    "Stop": "end",
}


def launch(job: Job) -> Launch:
    settings = {
        "approval_policy": '"never"',
        "developer_instructions": _toml(job.brief),
        "projects": f'{{{_toml(str(job.main))}={{trust_level="trusted"}}}}',
    }
    if job.spec.effort:
        settings["model_reasoning_effort"] = _toml(job.spec.effort)
    for event, moment in _HOOKS.items():
        settings[f"hooks.{event}"] = (
            f'[{{hooks=[{{type="command",command={_toml(f"{job.report} {moment}")}}}]}}]'
        )
    # Without that flag, our hooks are skipped in silence.
    options = ["--dangerously-bypass-hook-trust", *reading.flags(("-m", job.spec.model))]
    options += [word for key, value in settings.items() for word in ("-c", f"{key}={value}")]
    options += ["-s", "workspace-write" if job.duty == "work" else "read-only"]
    if job.duty == "work":
        # What a commit needs, and neither git's hooks nor its configuration.
        own, common = job.git_dirs
        for folder in (own, common / "objects", common / "refs", common / "logs"):
            options += ["--add-dir", str(folder)]
    resume = ["resume", job.session] if job.session else []
    if job.headless:
        return Launch(["codex", "exec", "--json", *options, *resume, "-"], job.message)
    # The daemon would give one window's commands the environment of another's.
    argv = ["codex", *resume, "--no-daemon", *options, *([MESSAGE] if job.message else [])]
    return Launch(argv, reading.as_message(job.message))


def _toml(text: str) -> str:
    return json.dumps(printable(text), ensure_ascii=False)


def signal(payload: Mapping[str, Any]) -> Signal | None:
    session, transcript = payload.get("session_id"), payload.get("transcript_path")
    call = payload.get("tool_name", ""), payload.get("tool_input"), payload.get("tool_use_id", "")
    match payload.get("hook_event_name"):
        case "SessionStart":
            return Signal("started")
        case "UserPromptSubmit":
            return Signal("prompted", session=session, transcript=transcript, model=payload.get("model"))
        case "PreToolUse":
            return reading.tool_call("call", *call)
        case "PostToolUse":
            return reading.tool_call("called", *call)
        case "Stop":
            return Signal("replied", payload.get("last_assistant_message") or "")
    # A turn that fails or is interrupted fires no hook, but its transcript says so.
    event = payload["payload"] if payload.get("type") == "event_msg" else {}
    if event.get("type") == "task_complete" and event.get("error"):
        return reading.failure(event["error"]["message"])
    return Signal("interrupted") if event.get("type") == "turn_aborted" else None


def ending(output: str) -> Signal | None:
    """An `error` event may be a retry. Only `turn.failed` is fatal."""
    said, found = "", None
    for entry in reading.json_lines(output):
        if entry.get("type") == "item.completed" and entry["item"].get("type") == "agent_message":
            said = entry["item"]["text"]
        elif entry.get("type") == "turn.completed":
            found = Signal("replied", said)
        elif entry.get("type") == "turn.failed":
            found = reading.failure(entry["error"]["message"])
    return found


def draft(screen: str) -> str | None:
    """Its suggestion is set dim, and the choices of a dialog are numbered."""
    plain = printable(re.sub(r"\x1b\[(?:0;)?2m[^\x1b\n]*", "", screen))
    boxes = re.findall(r"^›(.*)", plain, re.MULTILINE)
    return boxes[-1].strip() if boxes and not re.match(r" \d\. ", boxes[-1]) else None


def usage_files(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    return [transcript] if transcript else []


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    event = entry.get("payload") or {}
    if event.get("type") == "token_count" and event.get("info"):
        used = event["info"]["total_token_usage"]
        cached = used["cached_input_tokens"]
        yield Usage("", None, used["input_tokens"] - cached, used["output_tokens"], cached)
