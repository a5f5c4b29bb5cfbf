"""Pi. An extension of ours reports for it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from supervisor.files import template
from supervisor.runtimes import reading
from supervisor.runtimes.base import MESSAGE, Job, Launch, Profile, Signal, Usage
from supervisor.text import printable

PROFILE = Profile(
    "pi", "npm install -g @mariozechner/pi-coding-agent", tested="0.73.1",
    unasked="run any command and change any file that you can. It has no sandbox.",
    efforts=("off", "minimal", "low", "medium", "high", "xhigh"), takes_notes=False, enter_delay=0.5,
)  # fmt: skip


def launch(job: Job) -> Launch:
    spec = job.spec
    argv = ["pi", "-e", str(job.folder / "pi.js"), "--append-system-prompt", str(job.folder / "brief.md")]
    argv += reading.flags(("--model", spec.model), ("--thinking", spec.effort), ("--session", job.session))
    argv += ["--tools", "read,grep,find,ls"] if job.duty != "work" else []
    argv += ["-p", "--mode", "json"] if job.headless else [MESSAGE] if job.message else []
    files = {name: template(f"runtimes/{name}") for name in ("pi.js", "report.mjs")}
    return Launch(argv, reading.as_message(job.message), files | {"brief.md": job.brief})


def signal(payload: Mapping[str, Any]) -> Signal | None:
    match event := payload.get("event"):
        case "started" | "prompted":
            return Signal(event, session=payload.get("session"), transcript=payload.get("session"))
        case "call" | "called":
            return reading.tool_call(event, payload["tool"], payload.get("arguments"), payload["id"])
        case "ended":
            return _conclusion(payload["message"]) if payload.get("message") else Signal("interrupted")
    return None


def _conclusion(message: Mapping[str, Any]) -> Signal:
    if message["stopReason"] == "error":
        return reading.failure(message.get("errorMessage", ""))
    if message["stopReason"] == "aborted":
        return Signal("interrupted")
    return Signal("replied", "".join(part["text"] for part in message["content"] if part["type"] == "text"))


def ending(output: str) -> Signal | None:
    """It exits 0 after a failed request too."""
    messages = [
        entry["message"] for entry in reading.json_lines(output) if entry.get("type") == "message_end"
    ]
    over = messages and messages[-1].get("stopReason") not in (None, "toolUse")
    return _conclusion(messages[-1]) if over else None


def draft(screen: str) -> str | None:
    box = re.search(r"^─{8,}\n((?:[^─\n].*\n|\n)+)─{8,}(?:\n(?!─).*)*\Z", printable(screen), re.MULTILINE)
    return box[1].strip() if box else None


def usage_files(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    return []


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    if entry.get("event") == "usage":
        message, used = entry["message"], entry["message"]["usage"]
        # For a model whose price it does not know, it says 0.
        yield Usage(
            f"{message['timestamp']} {message.get('responseId')}", message["model"], used["input"],
            used["output"], used["cacheRead"], used["cacheWrite"], used["cost"]["total"] or None,
        )  # fmt: skip
