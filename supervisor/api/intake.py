"""Matches a task file with the stored tasks. The file is input; the store is state."""

from __future__ import annotations

import io
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from supervisor.api import support
from supervisor.api.project import Project
from supervisor.config.names import TakenNames, hashed, worktree_path
from supervisor.config.scaffold import TASK_FILE
from supervisor.config.taskfile import MAX_FILE_BYTES, Shared, TaskFile, read_shared, read_taskfile
from supervisor.errors import SupervisorError
from supervisor.git import repository
from supervisor.model import LIVE, PENDING, Spec, State, Task
from supervisor.runtimes.registry import runtime
from supervisor.store import messages
from supervisor.text import redact

if TYPE_CHECKING:
    from supervisor.config.pipelines import Pipeline

GATES = "files needs produces check check_timeout review review_model review_runtime approve merge".split()
# What may still change once a task has started.
GATES_AND_LIMITS = GATES + "rounds budget timeout retries priority setup".split()

Action = Literal["new", "stays", "updated", "dropped", "left", "resumed", "follow-up", "reported", "typo"]


@dataclass(frozen=True)
class Source:
    path: str  # empty for stdin; for a pipeline, a name that is its goal's own
    file: TaskFile


@dataclass(frozen=True)
class Change:
    """What a run does with one block, or with a task whose block is gone."""

    action: Action
    spec: Spec
    task: Task | None = None  # the stored task; for a `typo`, the one that the block resembles

    @property
    def launches(self) -> bool:
        if self.task and self.task.state is State.DRAFT:
            return False
        return self.action in ("new", "stays", "resumed", "follow-up") or (
            self.action == "updated" and self.task is not None and self.task.state in PENDING
        )


def read(project: Project, path: Path | None, *, model: str | None = None, headless: bool = False) -> Source:
    """Read and check a whole task file; without a path, stdin."""
    return _read(project, path, str(path.resolve()) if path else "", model, headless)


def read_pipeline(
    project: Project, name: str, goal: str, *, model: str | None = None, headless: bool = False
) -> Source:
    """Each goal is a source of its own, so a run for one never drops the tasks of another."""
    from supervisor.config import pipelines

    pipeline = pipelines.find(project.root, name, goal)
    return _read(project, pipeline.path, f"pipeline:{pipeline.mark}", model, headless, pipeline)


def _read(
    project: Project, path: Path | None, name: str, model: str | None, headless: bool,
    pipeline: Pipeline | None = None,
) -> Source:  # fmt: skip
    # A task that has not started is dropped with its block, so nothing else in the file may rest on it.
    stored = [t.spec for t in project.store.tasks() if not (name and t.source == name and _unstarted(t))]
    if path is None:
        content, label, folder = sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "stdin", project.root
    elif path.is_dir() or not path.exists():
        raise SupervisorError(
            f"There is no task file {path}.", "Check the path. `supervisor init` writes one."
        )
    else:
        with path.open("rb") as stream:
            content, label, folder = stream.read(MAX_FILE_BYTES + 1), path.name, path.parent
    main = project.root / TASK_FILE
    shared = read_shared(main) if main.is_file() and name != str(main.resolve()) else Shared()
    file = read_taskfile(
        io.BytesIO(content), label, folder, stored=stored, model=model, inherited=shared,
        fill=pipeline.fill if pipeline else None,
    )  # fmt: skip
    if pipeline:  # its defaults are not meant for the tasks that are added later
        file = replace(file, defaults=shared.defaults)
    if not main.is_file():  # only tasks.conf resets what it does not set
        settings = file.settings if file.has_settings else project.store.settings()
        file = replace(file, settings=settings, defaults=file.defaults or project.store.fact("defaults", {}))
    if headless:
        file = replace(file, specs=tuple(replace(spec, headless=True) for spec in file.specs))
    return Source(name, file)


def compare(project: Project, source: Source, only: Collection[str] = ()) -> list[Change]:
    tasks = {task.name.casefold(): task for task in project.store.tasks()}
    listed = {spec.name.casefold() for spec in source.file.specs}
    gone = [t for name, t in tasks.items() if source.path and t.source == source.path and name not in listed]
    changes, taken = [], set[str]()
    for spec in _selected(source.file.specs, only, tasks):
        derived = spec.name in source.file.unnamed
        task = tasks.get(spec.name.casefold())
        if (
            task
            and derived
            and task.spec.prompt != spec.prompt
            and not (source.path and task.source == source.path)
        ):
            # Another prompt with the same slug, from elsewhere: this block is no edit of it.
            name = hashed(spec.name, spec.prompt)
            spec, task = replace(spec, name=name, branch=name), None
        if task:
            branch = task.spec.branch if derived else spec.branch
            model = spec.model or (task.spec.model if spec.runtime == task.spec.runtime else None)
            changes.append(_change(project, task, replace(spec, name=task.name, branch=branch, model=model)))
        elif derived:
            taken = taken or _branch_roots(project)
            twin = next(_near(spec, gone), None)
            spec = on_free_branch(project, spec, source.file.settings.worktrees, taken)
            changes.append(Change("typo" if twin else "new", spec, twin))
        else:
            changes.append(Change("new", spec))
    if not only:
        changes += [Change("dropped", task.spec, task) for task in gone if _unstarted(task)]
    return changes


def _selected(specs: Sequence[Spec], only: Collection[str], tasks: dict[str, Task]) -> Sequence[Spec]:
    wanted = {name.casefold() for name in only}
    for name in wanted - {spec.name.casefold() for spec in specs}:
        names = ", ".join(spec.name for spec in specs[:20])
        raise SupervisorError(f"The task file has no task named {name}.", f"It has: {names or 'none'}.")
    chosen = [spec for spec in specs if spec.name.casefold() in wanted]
    for spec in chosen:
        for name in {name.casefold() for name in (*spec.after, spec.parent) if name} - wanted - set(tasks):
            raise SupervisorError(f"{spec.name} rests on {name}.", f"Add `--only {name}`.")
    return chosen if only else specs


def _unstarted(task: Task) -> bool:
    return task.state in PENDING | {State.DRAFT} and task.worktree is None


def _change(project: Project, task: Task, spec: Spec) -> Change:
    if _unstarted(task):
        return Change("stays" if spec == task.spec else "updated", spec, task)
    if task.worktree is None and task.state not in LIVE and not task.cleaned and not task.cut_off:
        # It could not start, and the edit may be the cure.
        return Change("left" if spec == task.spec else "updated", spec, task)
    kept = replace(task.spec, **{key: getattr(spec, key) for key in GATES_AND_LIMITS})
    if task.state is State.FAILED:
        kept = replace(kept, model=spec.model, effort=spec.effort)
    if spec.prompt != task.spec.prompt:
        if messages.select(
            project.store, "task_id = ? AND text IN (?, ?)", task.id, spec.prompt, redact(spec.prompt)
        ):
            kept = replace(kept, prompt=spec.prompt)
        elif task.state in LIVE | PENDING:
            return Change("reported", replace(kept, prompt=spec.prompt), task)
        else:
            return Change("follow-up", replace(kept, prompt=spec.prompt), task)
    if task.cut_off:
        return Change("resumed", kept, task)
    return Change("left" if kept == task.spec else "updated", kept, task)


def _near(spec: Spec, gone: Sequence[Task]) -> Iterator[Task]:
    for task in (task for task in gone if not _unstarted(task)):
        from difflib import SequenceMatcher

        match = SequenceMatcher(None, spec.prompt[:1000].lower(), task.spec.prompt[:1000].lower(), False)
        if match.quick_ratio() > 0.85 and match.ratio() > 0.85:
            yield task


def on_free_branch(
    project: Project, spec: Spec, folder: str | None, taken: Collection[str] = (), *, fresh: bool = False
) -> Spec:
    """A name that we made up must not land on a branch of the user's, unless its worktree is in our place."""
    in_use = spec.branch in (taken or _branch_roots(project))
    if in_use and (fresh or not (worktree_path(project.root, spec.branch, folder) / ".git").is_file()):
        return replace(spec, branch=hashed(spec.branch, spec.prompt))
    return spec


def _branch_roots(project: Project) -> set[str]:
    return {branch.partition("/")[0] for branch in repository.branches(project.root)}


def check(project: Project, changes: Sequence[Change], source: Source | None = None) -> None:
    """Refuse, before any question is asked, what could not be stored or started."""
    fresh = [c for c in changes if c.action in ("new", "typo") or (c.action == "updated" and c.launches)]
    replaced = {
        c.task.id for c in changes if c.task and c.action in ("updated", "dropped") and _unstarted(c.task)
    }
    claims = TakenNames(t.spec for t in project.store.tasks() if t.id not in replaced and not t.cleaned)
    for change in fresh:
        if change.action != "updated" and (clash := claims.clash(change.spec.name, change.spec.branch)):
            raise SupervisorError(f"{change.spec.name}: {clash}")
    commands = project.store.fact("runtimes", {}) | dict(source.file.runtimes if source else {})
    support.check([change.spec for change in changes if change.action != "dropped"], commands)
    support.require_programs([change.spec for change in changes if change.launches], commands)
    check_roles(project, changes)
    for base in {change.spec.base for change in fresh}:
        project.resolve_base(base)
    for change in changes:
        if change.spec.merge == "pr" and (change.launches or change.action in ("updated", "typo")):
            _check_pull_request(project, change)


def check_roles(project: Project, changes: Sequence[Change]) -> None:
    specs = [change.spec for change in changes if change.action != "dropped"]
    users = {role: spec.name for spec in specs for role in (spec.role, *spec.review, *spec.delegate) if role}
    for role, user in users.items():
        from supervisor.config import roles

        try:
            read_only = roles.load(project.root, role).read_only
        except SupervisorError as error:
            raise SupervisorError(f"{user}: {error.message}", error.hint) from None
        for spec in (spec for spec in specs if read_only and spec.role == role):
            if not runtime(spec.runtime).PROFILE.read_only:
                raise SupervisorError(
                    f"{spec.name}: {spec.runtime} cannot be kept read-only, as a {role} must be."
                )


def _check_pull_request(project: Project, change: Change) -> None:
    from supervisor.forges import github
    from supervisor.keeper.merging import pull_request

    spec, stored = change.spec, change.task if change.action != "typo" else None
    github.require(f"{spec.name}: `merge = pr`")
    target = stored.target if stored and stored.spec.base == spec.base else project.resolve_base(spec.base)[0]
    pull_request.remote_for(project.root, spec, target)
