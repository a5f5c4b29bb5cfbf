"""A repository together with its store: what every action and view is given."""

import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self, TypeVar

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git import remotes, transfer
from supervisor.git.repository import Repository, commit_of, current_branch
from supervisor.keeper import control
from supervisor.model import HUMAN, Billing, Task
from supervisor.project import location, settings
from supervisor.store import environments
from supervisor.store.layout import Layout
from supervisor.store.store import Store

# What a call to the API may raise through no fault of ours: a refusal, or trouble with the disk or the store.
EXPECTED_ERRORS = (SupervisorError, OSError, sqlite3.Error)

T = TypeVar("T")


@dataclass
class User:
    """The user as one call sees them: what they have been told, and whether they can be asked.

    This one cannot be asked. The command line has a subclass that prints and asks on the terminal.
    """

    is_present: bool = False  # whether the methods that ask may be called
    only_previews: bool = False  # stop an action before it changes anything
    # Answers that were given in advance, with `--billing`, `--reset` and `--yes`.
    billing: str | None = None
    resets_billing: bool = False
    accepts_repairs: bool = False
    notices: list[str] = field(default_factory=list)
    summary: str = ""  # what the last action has done

    def warn(self, *notices: str) -> None:
        """Give the user notices. Every shell shows them, each once."""
        self.notices += [notice for notice in dict.fromkeys(notices) if notice not in self.notices]

    def say(self, text: str, *, bold: bool | None = None) -> None:
        """Say what goes with a question, or how a step is going. Only a terminal shows it."""

    def confirm(self, question: str) -> bool:
        """Ask a yes-or-no question. If the user is not present, the answer is no."""
        return False

    def select(self, question: str, choices: Sequence[tuple[str, T]], default: int = 0) -> T:
        """Show a menu of (label, value) choices, which starts at the index `default`, and return a value."""
        raise NotImplementedError

    def ask_secret(self, question: str) -> str:
        """Ask for a line of text without showing what is typed."""
        raise NotImplementedError


@dataclass(frozen=True)
class Project:
    """A repository, its store, and who is calling."""

    repository: Repository
    store: Store
    actor: str  # "human", "assistant", or "task:NAME" for the agent of a task
    user: User = field(default_factory=User)
    first_event: int = 0  # the id of the last event before it was opened

    @property
    def root(self) -> Path:
        return self.repository.root

    def created(self) -> Self:
        """Return this project with its store on disk, which is created if need be."""
        if self.store.on_disk:
            return self
        created = replace(self, store=Store(self.store.layout))
        settings.refresh(self.root, created.store)
        return created

    def reopened(self) -> Self:
        """Return this project with the store on disk, if one has been created since it was opened."""
        return self.created() if self.store.layout.database.exists() else self

    def wake(self) -> None:
        """Have the keeper act on what was just stored."""
        if self.store.on_disk:
            control.wake(self.store.layout)

    def catch_up(self) -> None:
        """Restart the keeper if it has died with work to do, so that the state we read is current."""
        # Inside a transaction, a new keeper could only wait for us.
        if self.store.in_transaction or not self.store.needs_keeper():
            return
        if os.access(self.store.layout.folder, os.W_OK):  # it is not, for a command in the sandbox
            control.wake(self.store.layout, catch_up=True)

    def wait_until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for a condition that the keeper brings about, and tell whether it came within `seconds`."""
        began = asked = time.monotonic()
        while not condition():
            waited = time.monotonic() - began
            if seconds is not None and waited > seconds:
                return False
            self.catch_up()
            # With hundreds of tasks one look is slow, and would take the processor from the keeper.
            time.sleep(0.03 if waited < 2 else min(1.0, max(0.2, 15 * (time.monotonic() - asked))))
            asked = time.monotonic()
        return True

    def save_environment(self, billing: Billing) -> str:
        """Save this command's environment with each runtime's secrets, and return the name to load it by."""
        secrets = settings.runtime_secrets(self.root, settings.runtime_blocks(self.store, {}))
        return environments.save(self.store.layout, billing, secrets)

    def resolve_base(self, base: str | None) -> tuple[str | None, str]:
        """Return the branch that a task with this `base` merges into, if any, and the base's commit."""
        if base is None or base == "HEAD":
            if head := commit_of(self.root, "HEAD"):
                return current_branch(self.root), head
            raise SupervisorError(
                "This repository has no commits yet, so there is nothing to branch from.",
                "Make one, for example with `git commit --allow-empty -m Start`.",
            )
        if commit := commit_of(self.root, f"refs/heads/{base}"):
            return base, commit
        if remote := remotes.Remotes(self.root).parse(base):
            # The keeper fetches it again when the task starts.
            known = commit_of(self.root, remote.ref)
            if commit := known or transfer.fetch(self.root, remote, process.inheritable()):
                return remote.branch, commit
        if commit := commit_of(self.root, base):
            return None, commit
        raise SupervisorError(
            f"The base {base} is no branch, tag or commit.", "`git branch -a` lists the branches."
        )

    @property
    def is_agent(self) -> bool:
        """Whether a task's agent is calling, and not the user or the assistant in their own session."""
        return self.actor.startswith("task:")

    def calling_task(self) -> Task | None:
        """Return the task whose agent is calling, if one is."""
        return self.store.named(self.actor.removeprefix("task:")) if self.is_agent else None

    def require_owner(self, action: str) -> None:
        """Raise unless the caller is the user or their assistant."""
        if self.is_agent:
            self.require_human(action)

    def require_human(self, action: str) -> None:
        """Raise unless the caller is the user in person."""
        if self.actor != HUMAN:
            raise SupervisorError(f"An agent cannot {action}.", "End your turn and ask the user to do it.")


def open_project(path: Path | str = ".", *, create: bool = False, user: User | None = None) -> Project:
    """Open the repository that holds `path`. Only with `create` does it get a store if it has none."""
    repository = location.find_repository(Path(path))
    store = Store(Layout.of(repository.common), create=create)
    location.require_own_store(repository, store)
    task = os.environ.get("SUPERVISOR_TASK")
    if store.on_disk and not task:  # an agent must not change its own limits
        settings.refresh(repository.root, store)
    return Project(repository, store, f"task:{task}" if task else HUMAN, user or User(), store.last_event())
