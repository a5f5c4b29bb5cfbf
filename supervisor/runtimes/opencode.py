"""OpenCode. Our settings travel in a variable, and a plugin of ours reports for it."""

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
    "opencode", "npm install -g opencode-ai", tested="1.19.5",
    unasked="run any command and change any file that you can. It has no sandbox.",
    efforts=("minimal", "low", "medium", "high", "xhigh", "max"), takes_notes=False, enter_delay=0.5,
    reopens_with_message=False,
)  # fmt: skip
# Its own plan agent can still write through the shell.
_READ_ONLY = {"*": "deny"} | dict.fromkeys(("read", "grep", "glob", "list", "external_directory"), "allow")


def launch(job: Job) -> Launch:
    agent: dict[str, Any] = {"mode": "primary", "permission": {"*": "allow", "question": "deny"}}
    if job.duty != "work":
        agent["permission"] = _READ_ONLY
    agent |= {key: value for key, value in (("model", job.spec.model), ("variant", job.spec.effort)) if value}
    config = json.loads(job.env.get("OPENCODE_CONFIG_CONTENT") or "{}")
    config["instructions"] = [*config.get("instructions", []), str(job.folder / "brief.md")]
    config["plugin"] = [*config.get("plugin", []), (job.folder / "opencode.mjs").as_uri()]
    config["agent"] = {**config.get("agent", {}), "supervised": agent}
    files = {name: template(f"runtimes/{name}") for name in ("opencode.mjs", "report.mjs")}
    options = ["--agent", "supervised", *reading.flags(("-m", job.spec.model), ("-s", job.session))]
    # It trusts $PWD over its real directory, so the worktree is named.
    if job.headless:
        argv = ["opencode", "run", "--dir", str(job.worktree), "--format", "json", "--title", job.spec.name]
    else:
        argv = ["opencode", str(job.worktree), *(["--prompt", MESSAGE] if job.message else [])]
    env = {"OPENCODE_CONFIG_CONTENT": json.dumps(config)}
    return Launch([*argv, *options], reading.as_message(job.message), files | {"brief.md": job.brief}, env)


def signal(payload: Mapping[str, Any]) -> Signal | None:
    match event := payload.get("event"):
        case "started" | "prompted":
            return Signal(event, session=payload.get("session"))
        case "call" | "called":
            return reading.tool_call(event, payload["tool"], payload.get("arguments"), payload["id"])
        case "ended":
            return _failure(payload["error"]) if payload["error"] else Signal("replied", payload["text"])
    return None


def _failure(error: Mapping[str, Any]) -> Signal:
    if error["name"] == "MessageAbortedError":
        return Signal("interrupted")
    data = error.get("data", {})
    return reading.failure(data.get("message", error["name"]), data.get("statusCode"))


def ending(output: str) -> Signal | None:
    """It has no result event. A turn is over when a step ends with `stop`."""
    said, found = "", None
    for entry in reading.json_lines(output):
        if entry.get("type") == "step_start":
            said, found = "", None
        elif entry.get("type") == "text":
            said += entry["part"]["text"]
        elif entry.get("type") == "step_finish" and entry["part"]["reason"] == "stop":
            found = Signal("replied", said)
        elif entry.get("type") == "error":
            found = _failure(entry["error"])
    return found


def draft(screen: str) -> str | None:
    box = re.search(r"((?:^ *┃.*\n)+) *┃ +Supervised .*\n *╹", printable(screen), re.MULTILINE)
    return box[1].replace("┃", "").strip() if box else None


def usage_files(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    return [str(folder / "output")] if headless else []


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    if step := entry.get("step") or (entry.get("type") == "step_finish" and entry["part"]):
        used = step["tokens"]
        # For a model whose price it does not know, it says 0.
        yield Usage(
            step["id"], entry.get("model"), used["input"], used["output"] + used["reasoning"],
            used["cache"]["read"], used["cache"]["write"], step["cost"] or None,
        )  # fmt: skip
