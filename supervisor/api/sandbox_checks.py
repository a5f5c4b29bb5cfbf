"""Refuses a task that asks for the sandbox and cannot have it, and says where the sandbox does not apply."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from supervisor.api.project import Project
from supervisor.api.reconcile import Change
from supervisor.errors import SupervisorError
from supervisor.model import Spec
from supervisor.runtimes import claude_settings
from supervisor.runtimes.registry import runtime
from supervisor.sandbox import availability, paths
from supervisor.text import some

# The git directories for which this process has seen the sandbox start, so that one command tries it once.
# If it stops working later, the keeper still refuses to launch the task.
_has_started: set[Path] = set()


def check(project: Project, changes: Sequence[Change]) -> None:
    """Raise if one of these tasks has `sandbox = yes`, and cannot be confined. It may run a program."""
    confined = [change for change in changes if change.spec.sandbox and change.action != "dropped"]
    check_keys(project, [change.spec for change in confined])
    require_available(project, [change.spec for change in confined if change.launches or _is_new(change)])


def _is_new(change: Change) -> bool:
    """Whether the task was not confined before this change."""
    return change.task is None or not change.task.spec.sandbox


def check_keys(project: Project, specs: Sequence[Spec]) -> None:
    """Raise if a confined task's runtime has no sandbox, or its `sandbox_write` holds the repository."""
    confined = [spec for spec in specs if spec.sandbox]
    if refused := [spec for spec in confined if not can_be_confined(spec)]:
        lines = [f"{spec.name or '[defaults]'}: {spec.runtime} cannot be confined." for spec in refused[:20]]
        raise SupervisorError("\n".join(lines), "Set `runtime = claude` or `sandbox = no` for that task.")
    for writable, name in {spec.sandbox_write: spec.name for spec in confined}.items():
        try:
            paths.named_by_user(project.repository, writable)
        except SupervisorError as error:
            raise SupervisorError(f"{name or '[defaults]'}: {error.message}", error.hint) from None


def can_be_confined(spec: Spec) -> bool:
    """Whether the task's runtime has a sandbox. A milestone needs none, as it has no agent."""
    is_milestone = bool(spec.name) and not spec.prompt
    return is_milestone or runtime(spec.runtime).PROFILE.confines


def require_available(project: Project, specs: Sequence[Spec]) -> None:
    """Raise if one of these tasks is confined, and the sandbox cannot start. It may run a program."""
    names, common = [spec.name for spec in specs if spec.sandbox], project.repository.common
    # A lead's own command may be in a sandbox, inside which no other can start.
    if not names or project.is_agent or common in _has_started:
        return
    if problem := availability.problem(common, os.environ):
        raise SupervisorError(f"{some(names, 4)} cannot be confined.", problem)
    _has_started.add(common)


def notices(project: Project, specs: Sequence[Spec]) -> Iterator[str]:
    """Yield each way in which these tasks are less confined than their keys suggest."""
    for key in ("sandbox_write", "sandbox_hosts"):
        if names := [spec.name for spec in specs if getattr(spec, key) and not spec.sandbox]:
            yield f"`{key}` has no effect on {some(names, 4)} without `sandbox = yes`."
    confined = [spec for spec in specs if spec.sandbox]
    for reviewer in sorted({name for spec in confined for name in spec.runtimes[1:]}):
        if not runtime(reviewer).PROFILE.confines:
            names = [spec.name for spec in confined if reviewer in spec.runtimes]
            yield (
                f"{reviewer} reviews {some(names, 4)} outside the sandbox. It is kept read-only, "
                "but may read the files that the sandbox hides."
            )
    if confined:
        yield from widened_by_user(project.root)


def widened_by_user(root: Path) -> Iterator[str]:
    """Yield what the user's own Claude settings add to the limits of a confined agent."""
    users = claude_settings.user_settings(root)
    if users.unconfined:
        yield (
            f"Your Claude settings run {some(users.unconfined, 6)} outside the sandbox "
            "(`sandbox.excludedCommands`)."
        )
    if users.writable:
        yield (
            f"Your Claude settings let a confined agent write to {some(users.writable, 6)} "
            "(`sandbox.filesystem.allowWrite`)."
        )
