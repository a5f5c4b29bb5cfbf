"""GitHub Copilot CLI. Our hooks and our brief are a plugin in the run's folder."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from supervisor.runtimes import reading
from supervisor.runtimes.base import MESSAGE, Job, Launch, Profile, Signal, Usage
from supervisor.text import printable

PROFILE = Profile(
    "copilot", "npm install -g @github/copilot", tested="1.0.102",
    unasked="run any command and change any file that you can. It has no sandbox.",
    efforts=("low", "medium", "high", "xhigh"), takes_notes=False, enter_delay=0.5,
)  # fmt: skip
_HOOKS = {
    "SessionStart": "",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "call",
    "PostToolUse": "called",
    "Stop": "end",
}


def launch(job: Job) -> Launch:
    spec, plugin = job.spec, job.folder / "plugin"
    argv = ["copilot", "--allow-all-tools", "--no-ask-user", "--plugin-dir", str(plugin)]
    argv += reading.flags(
        ("--model", spec.model), ("--reasoning-effort", spec.effort), ("--session-id", job.session)
    )
    argv += ["--available-tools=view,grep,glob"] if job.duty != "work" else []
    argv += ["--output-format", "json"] if job.headless else ["-i", MESSAGE] if job.message else []
    # Its hooks do not say where its transcript is, so we add that to each report.
    home = job.env.get("COPILOT_HOME") or f"{job.env.get('HOME')}/.copilot"
    opening = shlex.quote(f'{{"home": {json.dumps(home)}, ')
    report = f"{{ printf %s {opening}; tail -c +2; }} | {job.report}"
    hooks = {event: [{"type": "command", "bash": f"{report} {moment}"}] for event, moment in _HOOKS.items()}
    folders = [job.env.get("COPILOT_CUSTOM_INSTRUCTIONS_DIRS"), str(plugin)]
    files = {
        "plugin/plugin.json": json.dumps({"name": "supervisor"}),
        "plugin/hooks.json": json.dumps({"version": 1, "hooks": hooks}),
        "plugin/.github/instructions/brief.instructions.md": job.brief,
    }
    env = {
        "COPILOT_ALLOW_ALL": "true",  # or it asks whether to trust the folder
        "COPILOT_CUSTOM_INSTRUCTIONS_DIRS": ",".join(filter(None, folders)),
    }
    return Launch(argv, reading.as_message(job.message), files, env)


def signal(payload: Mapping[str, Any]) -> Signal | None:
    call = payload.get("tool_name", ""), payload.get("tool_input")
    match payload.get("hook_event_name"):
        case "SessionStart":
            return Signal("started")
        case "UserPromptSubmit":
            session = payload["session_id"]
            return Signal(
                "prompted",
                session=session,
                transcript=f"{payload['home']}/session-state/{session}/events.jsonl",
            )
        case "PreToolUse":
            return reading.tool_call("call", *call)
        case "PostToolUse":
            return reading.tool_call("called", *call)
    return _conclusion(payload)


def _conclusion(event: Mapping[str, Any]) -> Signal | None:
    """No hook has the reply. Its transcript and its output hold the same events."""
    data = event.get("data") or {}
    if event.get("agentId") or data.get("parentToolCallId"):
        return None
    match event.get("type"):
        case "assistant.message" if not data.get("toolRequests"):
            return Signal("replied", data.get("content") or "")
        case "session.error":
            return reading.failure(data.get("message", ""), data.get("statusCode"))
        case "abort":
            return Signal("interrupted")
    return None


def ending(output: str) -> Signal | None:
    return next(filter(None, map(_conclusion, reversed(reading.json_lines(output)))), None)


def draft(screen: str) -> str | None:
    box = re.search(r"^─{8,}\n❯(.*)\n─{8,}(?:\n(?!─).*)*\Z", printable(screen), re.MULTILINE)
    return box[1].strip() if box else None


def usage_files(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    return [transcript] if transcript else []


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    """Its `cost` counts premium requests, not dollars."""
    if entry.get("type") == "session.usage_record":
        used = entry["data"]["usage"]
        read, written = used.get("cacheReadTokens", 0), used.get("cacheWriteTokens", 0)
        plain = max(0, used["inputTokens"] - read - written)
        yield Usage(entry["id"], used["model"], plain, used["outputTokens"], read, written)
