"""Reads a task file and compares it with the stored tasks. It changes nothing."""

import io
import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Literal

from supervisor.archive import saved_work
from supervisor.config import key_sources, library
from supervisor.config.keys import TASK_KEYS, AfterStart
from supervisor.config.names import hashed, worktree_path
from supervisor.config.taskfile import MAX_FILE_BYTES, TaskFile, read_taskfile
from supervisor.errors import SupervisorError
from supervisor.files import open_without_hanging
from supervisor.git import repository
from supervisor.model import LIVE, PENDING, Spec, State, Task
from supervisor.project import settings
from supervisor.project.project import Project
from supervisor.store import facts, messages

# The keys that an edited task file changes even in a task that has started.
_LATE_KEYS = [
    key.name for key in TASK_KEYS.values() if key.after_start in (AfterStart.GATE, AfterStart.LIMIT)
]

# These words are part of the output of `--dry-run --json`.
Action = Literal[
    "new",  # it may take the place of a cleaned task
    "stays",  # it has not started, and its block is unchanged
    "updated",
    "dropped",  # it has not started, and its block is gone
    "left",  # it has started, and is left alone
    "resumed",  # it was interrupted
    "follow-up",  # it has ended, and its block has a new prompt
    "reported",  # it is running, so the user is told that its new prompt was not sent
    "typo",  # a new block that nearly has the prompt of a started task whose block is gone
]


@dataclass(frozen=True)
class TaskSource:
    """A parsed task file, and where it came from."""

    path: str  # empty for stdin; for a pipeline, a name made from its goal
    file: TaskFile


@dataclass(frozen=True)
class BlockChange:
    """What a start does with one block, or with a task whose block is gone."""

    action: Action
    spec: Spec
    task: Task | None = None  # the stored task; for a `typo`, the one that the block resembles

    @property
    def launches(self) -> bool:
        """Whether an agent will start because of it."""
        if self.task and self.task.state is State.DRAFT:
            return False
        if self.action == "updated":
            return self.task is not None and self.task.state in PENDING
        return self.action in ("new", "stays", "resumed", "follow-up")


@dataclass(frozen=True)
class Flags:
    """What the command that starts a file sets for its tasks."""

    model: str | None = None  # of those that name none
    headless: bool = False
    overrides: Mapping[str, str] = field(default_factory=dict)  # the texts of the keys that `--set` gives


def read(project: Project, path: Path | None, flags: Flags | None = None) -> TaskSource:
    """Read and check a whole task file or, without a path, stdin."""
    if path is None:
        return read_bytes(project, sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "stdin", flags)
    return _parse(project, _content(path), path.name, path.parent, str(path.resolve()), flags or Flags())


def read_bytes(project: Project, content: bytes, label: str, flags: Flags | None = None) -> TaskSource:
    """Read and check tasks that are in no file. `label` names them in messages."""
    return _parse(project, content, label, project.root, "", flags or Flags())


def read_pipeline(project: Project, name: str, goal: str, flags: Flags) -> TaskSource:
    """Read a pipeline. Each goal is a source of its own, so starting one never drops another's tasks."""
    pipeline = library.find_pipeline(project.root, name, goal)
    path = pipeline.path
    return _parse(
        project, _content(path), path.name, path.parent, f"pipeline:{pipeline.mark}", flags, pipeline
    )


def _content(path: Path) -> bytes:
    if path.is_dir() or not path.exists():
        raise SupervisorError(
            f"There is no task file {path}.", "Check the path. `supervisor init` writes one."
        )
    with open_without_hanging(path) as stream:
        return stream.read(MAX_FILE_BYTES + 1)


def _parse(
    project: Project, content: bytes, label: str, folder: Path, name: str, flags: Flags,
    pipeline: library.Pipeline | None = None,
) -> TaskSource:  # fmt: skip
    # A task that has not started is dropped with its block, so nothing else in the file may depend on it.
    stored = [t.spec for t in project.store.tasks() if not (name and t.source == name and is_unstarted(t))]
    shared = settings.read(project.root, without=Path(name))
    file = read_taskfile(
        io.BytesIO(content), label, folder, stored=stored, model=flags.model, inherited=shared,
        fill=pipeline.fill if pipeline else None, overrides=flags.overrides,
    )  # fmt: skip
    if pipeline:  # its defaults are not meant for the tasks that are added later
        file = replace(file, defaults=shared.defaults)
    if not settings.files(project.root):  # only a settings file resets what it does not set
        kept = file.settings if file.has_settings else project.store.settings()
        file = replace(file, settings=kept, defaults=file.defaults or facts.DEFAULTS.read(project.store))
    if flags.headless:
        specs = tuple(replace(spec, headless=True) for spec in file.specs)
        where_set = {task: {**keys, "headless": "--headless"} for task, keys in file.sources.items()}
        file = replace(file, specs=specs, sources=where_set)
    return TaskSource(name, file)


def compare(project: Project, source: TaskSource, only: Collection[str] = ()) -> list[BlockChange]:
    """Return what starting the file, or `only` these tasks of it, would do."""

    def is_from_this_file(task: Task) -> bool:
        return bool(source.path) and task.source == source.path

    tasks = {task.name.casefold(): task for task in project.store.tasks()}
    listed = {spec.name.casefold() for spec in source.file.specs}
    gone = [task for name, task in tasks.items() if is_from_this_file(task) and name not in listed]
    changes, taken = [], set[str]()
    for spec in _selected(source.file.specs, only, tasks):
        derived = spec.name in source.file.unnamed
        task, as_written = tasks.get(spec.name.casefold()), spec
        spec = task.layers.with_redo(spec) if task else spec
        if task and derived and task.spec.prompt != spec.prompt and not is_from_this_file(task):
            # A task from elsewhere has the same slug, so this block is not an edit of it.
            name = hashed(spec.name, spec.prompt)
            spec, task = replace(spec, name=name, branch=name), None
        if task and _starts_over(project, task, spec):
            changes.append(BlockChange("new", replace(as_written, name=task.name), task))
        elif task:
            branch = task.spec.branch if derived else spec.branch
            model = spec.model or (task.spec.model if spec.runtime == task.spec.runtime else None)
            set_now = _set_by_flag(source.file.sources.get(spec.name, {}))
            spec = replace(spec, name=task.name, branch=branch, model=model)
            changes.append(_change_with_flags(project, task, spec, set_now))
        elif derived:
            taken = taken or _branch_roots(project)
            similar = _with_similar_prompt(spec, gone)
            spec = on_free_branch(project, spec, source.file.settings.worktrees, taken)
            changes.append(BlockChange("typo" if similar else "new", spec, similar))
        else:
            changes.append(BlockChange("new", spec))
    if not only:
        changes += [BlockChange("dropped", task.spec, task) for task in gone if is_unstarted(task)]
    return changes


def _starts_over(project: Project, task: Task, spec: Spec) -> bool:
    """Whether a block gives a cleaned task a new prompt, which is then a new task under the same name."""
    is_new = spec.prompt != task.spec.prompt and not messages.has_text(project.store, task, spec.prompt)
    return task.cleaned and is_new and not saved_work.is_unfinished(task)


def _selected(specs: Sequence[Spec], only: Collection[str], tasks: dict[str, Task]) -> Sequence[Spec]:
    wanted = {name.casefold() for name in only}
    if unknown := wanted - {spec.name.casefold() for spec in specs}:
        names = ", ".join(spec.name for spec in specs[:20])
        raise SupervisorError(
            f"The task file has no task named {min(unknown)}.", f"It has: {names or 'none'}."
        )
    chosen = [spec for spec in specs if spec.name.casefold() in wanted]
    for milestone in chosen:  # the list grows, so that a milestone inside another counts too
        children = (spec for spec in specs if spec.parent == milestone.name and not milestone.prompt)
        chosen += [child for child in children if child not in chosen]
    wanted = {spec.name.casefold() for spec in chosen}
    for spec in chosen:
        needed = {name.casefold() for name in (*spec.after, spec.parent) if name}
        if absent := needed - wanted - set(tasks):
            raise SupervisorError(f"{spec.name} rests on {min(absent)}.", f"Add `--only {min(absent)}`.")
    return [spec for spec in specs if spec.name.casefold() in wanted] if only else specs


def is_unstarted(task: Task) -> bool:
    return task.state in PENDING | {State.DRAFT} and task.worktree is None


def _set_by_flag(where_set: Mapping[str, str]) -> set[str]:
    return {key for key, source in where_set.items() if source == key_sources.SET}


def _change_with_flags(project: Project, task: Task, spec: Spec, set_now: set[str]) -> BlockChange:
    """Like `_change`. A task keeps what an earlier `--set` gave it, and takes this one's if it starts."""

    def keeping(keys: set[str]) -> BlockChange:
        return _change(project, task, replace(spec, **{key: getattr(task.spec, key) for key in keys}))

    set_earlier = _set_by_flag(task.layers.sources)
    change = keeping(set_earlier - set_now)
    return change if change.launches or not set_now else keeping(set_earlier | set_now)


def _change(project: Project, task: Task, spec: Spec) -> BlockChange:
    spec = task.layers.with_always(spec)
    if is_unstarted(task):
        return BlockChange("stays" if spec == task.spec else "updated", spec, task)
    if task.worktree is None and task.state not in LIVE and not task.cleaned and not task.interrupted:
        # It could not start, and the edit may fix that.
        return BlockChange("left" if spec == task.spec else "updated", spec, task)
    kept = replace(task.spec, **{key: getattr(spec, key) for key in _LATE_KEYS})
    if task.state is State.FAILED:
        kept = replace(kept, model=spec.model, effort=spec.effort)
    if spec.prompt != task.spec.prompt:
        kept = replace(kept, prompt=spec.prompt)
        # The user may have sent the new prompt already, as we suggest to them.
        if not messages.has_text(project.store, task, spec.prompt):
            return BlockChange("reported" if task.state in LIVE | PENDING else "follow-up", kept, task)
    if task.interrupted:
        return BlockChange("resumed", kept, task)
    return BlockChange("left" if kept == task.spec else "updated", kept, task)


def _with_similar_prompt(spec: Spec, tasks: Sequence[Task]) -> Task | None:
    """Return the first started task whose prompt is nearly that of `spec`."""
    for task in tasks:
        if not is_unstarted(task):
            match = SequenceMatcher(None, spec.prompt[:1000].lower(), task.spec.prompt[:1000].lower(), False)
            if match.quick_ratio() > 0.85 and match.ratio() > 0.85:
                return task
    return None


def on_free_branch(
    project: Project, spec: Spec, folder: str | None, taken: Collection[str] = (), *, fresh: bool = False
) -> Spec:
    """Give a task another branch if the name that we made up is that of a local or remote branch.

    A branch whose worktree is where ours would be is taken over instead, unless the task must be `fresh`.
    """
    in_use = spec.branch in (taken or _branch_roots(project))
    if in_use and (fresh or not (worktree_path(project.root, spec.branch, folder) / ".git").is_file()):
        return replace(spec, branch=hashed(spec.branch, spec.prompt))
    return spec


def _branch_roots(project: Project) -> set[str]:
    return {branch.partition("/")[0] for branch in repository.branch_names(project.root)}
