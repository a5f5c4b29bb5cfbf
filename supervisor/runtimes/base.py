"""What every agent CLI looks like to the keeper. An adapter does no I/O of its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol

from supervisor.model import Spec


@dataclass(frozen=True)
class Job:
    """One run of an agent."""

    spec: Spec
    folder: Path  # the run's own folder, outside every worktree
    worktree: Path
    main: Path
    others: tuple[Path, ...]  # the other tasks' worktrees
    duty: Literal["work", "plan", "review"]  # the last two are read-only
    headless: bool
    message: str  # empty where a window only shows the conversation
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
    stdin: str = ""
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
    # Of `asks`: permission, plan or question. Of `error`: login, rate_limit, usage_limit, request or other.
    topic: str = ""
    denied: int = 0  # of `replied`: the tool calls that were refused
    more: bool = False  # work goes on in the background, or in a subagent


class Runtime(Protocol):
    STASH_KEY: str  # the tmux name of the key that puts a draft aside

    def launch(self, job: Job) -> Launch: ...

    def signal(self, payload: Mapping[str, Any]) -> Signal | None:
        """What one report of a hook means."""

    def ending(self, output: str) -> Signal | None:
        """How a headless run's turn ended, from the end of its output. None if it never said."""

    def draft(self, screen: str) -> str | None:
        """What is typed in the agent's input box. None where there is no box, as under a dialog."""

    def as_typed(self, text: str) -> str:
        """The text in a form that, pasted, is a message and never a command."""
