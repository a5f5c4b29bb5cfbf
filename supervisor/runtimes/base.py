"""What every agent CLI looks like to the keeper. An adapter does no I/O of its own."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol

from supervisor.model import Spec

# In a launch's `argv`, this stands for the message, for a program that cannot take it on stdin.
MESSAGE = "\0message"


@dataclass(frozen=True)
class Profile:
    """What a runtime can and cannot do."""

    program: str
    install: str = ""  # the command that installs it
    tested: str | None = None  # the version that our tests run
    unasked: str = ""  # what it may do without asking, where the gatekeeper does not cover it
    efforts: tuple[str, ...] = ()
    metered: bool = True  # it reports what it has used, after each request
    totals: bool = False  # it gives its own total in dollars, and headless it honours `Job.allowance`
    windows: bool = True
    interactive: bool = True  # otherwise each turn is a process, in a window too
    resumes: bool = True
    reopens_with_message: bool = True  # otherwise a resumed window gets its message by a paste
    read_only: bool = True  # it can be kept from writing, and so can plan and review
    reads_memory: bool = False  # it loads CLAUDE.md by itself
    takes_notes: bool = True  # its hooks pass on what the report command prints
    stash_key: str | None = None  # the tmux name of the key that puts a draft aside
    enter_delay: float = 0.0  # an Enter that comes sooner after a paste is taken for a part of it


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
    git_dirs: tuple[Path, Path]  # the worktree's own, and the one that all worktrees share
    env: Mapping[str, str]  # what the agent inherits
    command: str | None = None  # of a `[runtime NAME]` block
    allowed: tuple[str, ...] = ()  # the user's own rules for what needs no permission
    status_line: Mapping[str, Any] = field(default_factory=dict)  # the user's own, in Claude's settings
    allowance: float | None = None  # the dollars that this run may spend
    subscriber: bool = False
    key_file: Path | None = None
    session: str | None = None  # the conversation to continue


@dataclass(frozen=True)
class Launch:
    argv: list[str]
    message: str = ""  # on stdin, unless `argv` has a place for it
    files: Mapping[str, str] = field(default_factory=dict)  # to write in the run's folder
    env: Mapping[str, str] = field(default_factory=dict)
    # Hooks for a JSON settings file in the worktree, by its path, where the agent reads them nowhere else.
    hooks: Mapping[str, Mapping[str, list[Any]]] = field(default_factory=dict)


@dataclass(frozen=True)
class Signal:
    """Something that an agent did."""

    kind: Literal[
        "started", "prompted", "call", "called", "asks", "answered", "replied", "interrupted", "error"
    ]
    text: str = ""
    session: str | None = None
    transcript: str | None = None
    model: str | None = None
    call: str = ""  # the id of a tool call
    tool: str = ""
    digest: str = ""  # the same for a tool call, its permission request and its end
    # Of `asks`: permission, plan or question.
    # Of `error`: login, rate_limit, usage_limit, allowance, request, other.
    topic: str = ""
    denied: int = 0  # of `replied`: the tool calls that were refused
    more: bool = False  # work goes on in the background, or in a subagent


@dataclass(frozen=True)
class Usage:
    """A reading of a meter. Only its growth is spent, so a reading that comes twice counts once.

    A meter is one request, by its id, or anything that keeps a running total, such as a conversation.
    One without a name is the total of the ledger that it is in.
    """

    meter: str
    model: str | None = None  # where it is not known, the run's
    input: int = 0  # without the cached tokens
    output: int = 0  # with reasoning
    cache_read: int = 0
    cache_write: int = 0
    cost_usd: float | None = None  # only the agent's own figure
    # A `total` is the agent's own for a conversation, its requests included. After a resume it counts
    # on from the last `checkpoint`.
    kind: Literal["requests", "total", "checkpoint"] = "requests"


class Runtime(Protocol):
    PROFILE: Profile

    def launch(self, job: Job) -> Launch: ...

    def signal(self, payload: Mapping[str, Any]) -> Signal | None:
        """What one report of a hook means, or one line of a ledger where no hook tells of a turn's end."""

    def ending(self, output: str) -> Signal | None:
        """How a headless run's turn ended, from the end of its output. None if it never said."""

    def draft(self, screen: str) -> str | None:
        """What is typed in the agent's input box. None where there is no box, as under a dialog."""

    def usage_files(self, folder: Path, transcript: str | None, headless: bool) -> list[str]:
        """Globs of the JSON-lines files in which a run records its usage. Its output is `folder/output`."""

    def usage(self, entry: Mapping[str, Any]) -> Iterable[Usage]:
        """The readings in one report of a hook, or in one line of a ledger."""
