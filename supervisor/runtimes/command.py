"""Any other agent CLI, as one command for each turn. Its output is its final message."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.runtimes import reading
from supervisor.runtimes.base import Job, Launch, Profile, Signal, Usage

PROFILE = Profile(
    "", unasked="whatever its command lets it, with no sandbox of ours.", metered=False, interactive=False,
    resumes=False, read_only=False, takes_notes=False,
)  # fmt: skip
PRESETS = {
    # Its history goes nowhere, and without a map it writes no cache, so it leaves no file in the worktree.
    "aider": "aider --model {model} --yes-always --no-pretty --no-stream --no-gitignore --no-check-update"
    " --map-tokens 0 --chat-history-file /dev/null --input-history-file /dev/null"
    " --message-file {prompt_file}",
    "amp": "amp --dangerously-allow-all -x",
    "cursor": "cursor-agent -p --force --output-format text --model {model}",
    "goose": "goose run --no-session --quiet -i {prompt_file}",
}


def _words(name: str, command: str | None) -> list[str]:
    return shlex.split(command or PRESETS[name])


def program(name: str, command: str | None) -> str:
    return _words(name, command)[0]


def wants_model(name: str, command: str | None) -> bool:
    return any("{model}" in word for word in _words(name, command))


def launch(job: Job) -> Launch:
    # After the split, so that a value is always within one argument.
    filled = [
        word.replace("{model}", job.spec.model or "").replace("{prompt_file}", str(job.folder / "prompt"))
        for word in _words(job.spec.runtime, job.command)
    ]
    return Launch(
        [*process.python_module("supervisor.hosts.plain"), *filled], f"{job.brief}\n\n{job.message}"
    )


def signal(payload: Mapping[str, Any]) -> Signal | None:
    return None


def ending(output: str) -> Signal | None:
    """The last line is that of the process of ours that ran the agent."""
    said = next(
        (entry["ending"] for entry in reversed(reading.json_lines(output)) if "ending" in entry), None
    )
    return Signal(**said) if said else None


def draft(screen: str) -> str | None:
    return None


def usage_files(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    return []


def usage(entry: Mapping[str, Any]) -> Iterable[Usage]:
    return ()
