"""Gemini CLI. It reads hooks only from settings files, so ours are placed in the worktree's."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from supervisor.files import template
from supervisor.runtimes import reading
from supervisor.runtimes.base import MESSAGE, Job, Launch, Profile, Signal, Usage
from supervisor.text import printable

PROFILE = Profile(
    "gemini", "npm install -g @google/gemini-cli", tested="0.72.0",
    unasked="run any command and change any file that you can. Its sandbox, a container, is not used.",
    enter_delay=0.5,
    reopens_with_message=False,
)  # fmt: skip
_HOOKS = {
    "SessionStart": "",
    "BeforeAgent": "prompt BeforeAgent",
    "BeforeTool": "call",
    "AfterTool": "called AfterTool",
    "AfterAgent": "end",
}


def launch(job: Job) -> Launch:
    argv = ["gemini", "--approval-mode", "yolo", *reading.flags(("-m", job.spec.model), ("-r", job.session))]
    if job.duty != "work":
        # Its own plan mode approves itself when headless.
        argv += ["--policy", str(job.folder / "read-only.toml")]
    argv += ["-o", "stream-json"] if job.headless else ["-i", MESSAGE] if job.message else []
    # Headless, a hook's context is joined to the prompt, and a resumed conversation then loses both.
    context = {} if job.headless else {"hookSpecificOutput": {"additionalContext": job.brief}}
    message = (
        f"{job.brief}\n\nYour job:\n\n{job.message}" if job.headless else reading.as_message(job.message)
    )
    files = {"read-only.toml": template("runtimes/gemini-read-only.toml"), "brief.json": json.dumps(context)}
    # The same for every run, as an agent and its reviewer share the file. For anyone else they do nothing.
    commands = {event: f"/bin/sh ./report {moment}" for event, moment in _HOOKS.items()}
    commands["SessionStart"] += "; cat brief.json"
    # Gemini would put the value of a $NAME into the command as it is.
    inside = 'if printenv SUPERVISOR_RUN > /dev/null; then cd "$(printenv SUPERVISOR_RUN)" && {}; fi'
    hooks = {
        event: [{"hooks": [{"type": "command", "command": inside.format(command)}]}]
        for event, command in commands.items()
    }
    env = {"GEMINI_CLI_TRUST_WORKSPACE": "true"}
    return Launch(argv, message, files, env, {".gemini/settings.json": hooks})


def signal(payload: Mapping[str, Any]) -> Signal | None:
    call = payload.get("tool_name", ""), payload.get("tool_input")
    match payload.get("hook_event_name"):
        case "SessionStart":
            return Signal("started")
        case "BeforeAgent":
            return Signal(
                "prompted", session=payload["session_id"], transcript=payload.get("transcript_path")
            )
        case "BeforeTool":
            return reading.tool_call("call", *call)
        case "AfterTool":
            return reading.tool_call("called", *call)
        # After a failed request too. Only its transcript tells of that, and of an interrupt.
        case "AfterAgent" if payload.get("prompt_response") != "[no response text]":
            return Signal("replied", payload.get("prompt_response") or "")
    said = str(payload.get("content")) if payload.get("type") in ("error", "info") else ""
    if said.startswith("[API Error"):
        return reading.failure(said)
    return Signal("interrupted") if said == "Request cancelled." else None


def ending(output: str) -> Signal | None:
    said, found = "", None
    for entry in reading.json_lines(output):
        if entry.get("type") == "message" and entry["role"] == "assistant":
            said += entry["content"]
        elif entry.get("type") == "tool_use":
            said = ""
        elif entry.get("type") == "result" and entry["status"] == "success":
            found = Signal("replied", said)
        elif entry.get("type") == "result":
            found = reading.failure(entry.get("error", {}).get("message", ""))
    return found


def draft(screen: str) -> str | None:
    return "" if re.search(r"^.{0,6}Type your message", printable(screen), re.MULTILINE) else None


def usage_files(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    return [transcript] if transcript else []


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    if entry.get("type") == "gemini" and (used := entry.get("tokens")):
        output = used["output"] + used.get("thoughts", 0)
        yield Usage(entry["id"], entry.get("model"), used["input"] - used["cached"], output, used["cached"])
