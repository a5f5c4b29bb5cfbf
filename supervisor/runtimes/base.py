"""What every agent CLI looks like to the keeper. An adapter does no I/O of its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol

from supervisor.model import Spec


@dataclass(frozen=True)
class Job:
    """One run of an agent. Its message arrives on stdin."""

    spec: Spec
    folder: Path  # the run's own folder, outside every worktree
    worktree: Path
    main: Path
    others: tuple[Path, ...]  # the other tasks' worktrees
    brief: str
    banner: str
    report: str  # a shell command that hands its stdin to the keeper
    allowed: tuple[str, ...] = ()  # the user's own rules for what needs no permission
    subscriber: bool = False
    key_file: Path | None = None
    session: str | None = None  # the conversation to continue


@dataclass(frozen=True)
class Launch:
    argv: list[str]
    files: Mapping[str, str] = field(default_factory=dict)  # to write in the run's folder
    env: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Signal:
    """Something that an agent did."""

    kind: Literal[
        "started", "prompted", "call", "called", "asks", "answered", "replied", "interrupted", "error"
    ]
    text: str = ""
    session: str | None = None
    transcript: str | None = None
    call: str = ""  # the id of a tool call
    tool: str = ""
    digest: str = ""  # the same for a tool call, its permission request and its end
    topic: str = ""  # of `asks`: permission, plan or question; of `error`: its kind
    more: bool = False  # of `replied`: work goes on in the background


class Runtime(Protocol):
    def launch(self, job: Job) -> Launch: ...

    def signal(self, payload: Mapping[str, Any]) -> Signal | None:
        """What one report of a hook means."""
