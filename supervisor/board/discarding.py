"""Throws a task's work away, or starts the task over, and records that in the store. `restore` undoes both.

A task that starts over is a new task, so that none of the old one's verdicts, messages and commits carry
over.
"""

import shlex
from collections.abc import Sequence
from dataclasses import replace

from supervisor.archive import removal, saved_work
from supervisor.board import adding, cleaning, stopping, validation
from supervisor.board.reconcile import BlockChange
from supervisor.board.task_writer import TaskWriter, set_aside, take_cost
from supervisor.config.keys import TASK_KEYS
from supervisor.errors import SupervisorError
from supervisor.git.objects import is_ancestor
from supervisor.git.refs import branch_tip
from supervisor.model import Cause, EarlierState, Kind, Spec, State, Task
from supervisor.project.project import Project
from supervisor.remotes import publishing
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.tasks import readiness
from supervisor.tasks.graph import Graph, update_prerequisites
from supervisor.text import printable, some


def discard(project: Project, tasks: Sequence[Task]) -> list[cleaning.CleanOutcome]:
    """Stop tasks and those that are part of them, and archive and remove their worktrees and branches.

    Raises, with nothing changed, if another task is built on their work.
    """
    store = project.store
    graph = Graph(store.tasks())
    tasks = stopping.with_related(tasks, graph.parts)
    _require_nothing_built_on(graph, tasks)
    for task in tasks:
        if not task.cleaned:
            removal.require_removable(store, project.repository, task)
    tasks = stopping.halt(project, tasks, "stopped, to be discarded", Graph.parts)
    # Before the work is removed, so that no task starts from it meanwhile.
    with store.transaction():
        for task in tasks:
            _mark_discarded(store, store.task(task.id), project.actor)
    outcomes = cleaning.clean(project, [store.task(task.id) for task in tasks], force=True)
    return [each.with_notes(*_what_stays(project, store.named(each.name))) for each in outcomes]


def _require_nothing_built_on(graph: Graph, tasks: Sequence[Task]) -> None:
    """Raise if an unmerged task has commits of these in its branch, as its merge would land them."""
    names = [task.name for task in tasks]
    if built_on := readiness.built_on(graph, tasks):
        raise SupervisorError(
            f"The work of {some(names, 3)} is also in {some(built_on, 5)}, which started from it.",
            f"First run `supervisor discard {shlex.join(built_on)}`. `supervisor redo` starts a task again.",
        )


def _what_stays(project: Project, task: Task) -> list[str]:
    """Return a note on each part of a task's work that is beyond its branch, and so is not thrown away."""
    notes = []
    if task.landed_as and not facts.is_undone(task).read(project.store):
        notes.append(f"what was merged stays merged, in the commit {task.landed_as[:9]}")
    if publishing.has_open_pull_request(project, task):
        notes.append(f"its pull request stays open: {task.pull_request}")
    return notes


def redo(project: Project, task: Task, prompt: str | None = None) -> Task:
    """Discard a task, and start a new one with its name and keys from the present tip of its base."""
    store = project.store
    # Whatever could keep the new task from starting is refused before the old one is touched.
    spec, billing = adding.prepare_one(project, _spec_to_redo(project, task, prompt))
    validation.check(project, [BlockChange("resumed", spec, task)])
    project.resolve_base(spec.base)
    keeps_target = not spec.base and task.target and branch_tip(project.root, task.target)
    cleaning.require_cleaned(discard(project, [task]))
    with store.transaction():
        if store.named(task.name).id != task.id:
            raise SupervisorError(f"{task.name} has just been started over by another command.")
        sources = {spec.name: task.layers.sources}
        new = TaskWriter(project, billing, task.source, sources).add(spec, task.position)
        store.change(new, delegated=task.delegated, target=task.target if keeps_target else new.target)
        layers = new.layers.in_place_of(task.layers).allowing(task.layers.always)
        store.change(new, layers=layers, issue=task.issue)
        update_prerequisites(store)
    if new.spec.branch != task.spec.branch:
        project.user.warn(
            f"Its branch is now {new.spec.branch}, as {task.spec.branch} still exists, here or on a remote."
        )
    project.user.warn(*(f"Of its earlier work, {note}" for note in _what_stays(project, task)))
    return store.task(new.id)


def _spec_to_redo(project: Project, task: Task, prompt: str | None) -> Spec:
    name = shlex.quote(task.name)
    if task.attempt_of:
        whole = shlex.quote(project.store.task(task.attempt_of).name)
        raise SupervisorError(
            f"{task.name} is an attempt.", f"`supervisor redo {whole}` starts them all over."
        )
    if task.kind in (Kind.RULE, Kind.MILESTONE):
        raise SupervisorError(f"{task.name} has no agent of its own.", "Redo one of its children.")
    if task.state is State.DRAFT and not task.worktree:
        raise SupervisorError(f"{task.name} has not started.", f"`supervisor start --only {name}` starts it.")
    if task.kind is Kind.EXISTING_BRANCH and prompt in (None, task.spec.prompt):
        raise SupervisorError(f"{task.name} has no prompt.", f"Give one: supervisor redo {name} PROMPT")
    if prompt is None:
        return task.spec
    try:
        if not printable(prompt).strip():
            raise ValueError("It is empty. Leave it out to use the same one again.")
        return replace(task.spec, prompt=TASK_KEYS["prompt"].parse(prompt))
    except ValueError as error:
        raise SupervisorError("That prompt cannot be used.", str(error)) from None


def earlier_version(project: Project, task: Task) -> Task | None:
    """Return the task that `restore` would put in this one's place, if this one has replaced any.

    That is the one before it. After the oldest comes the newest, so that all of them can be reached.
    """
    if task.cleaned or task.state is State.MERGED:
        return None
    store = project.store
    kept = [each for each in store.replaced(task.name) if saved_work.snapshots(store, each).exists()]
    return max(kept, key=lambda each: (each.id < task.id, each.id), default=None)


def _require_no_discarded_base(project: Project, task: Task) -> None:
    """Raise if a task's branch has discarded commits of a prerequisite, as it would land them."""
    if not task.worktree or task.state is State.MERGED:
        return
    for before in project.store.prerequisites(task):
        commits = _discarded_commits(project, before)
        if any(is_ancestor(project.root, commit, task.workspace.base) for commit in commits):
            name, other = shlex.quote(task.name), shlex.quote(before.name)
            raise SupervisorError(
                f"{task.name} started from work of {before.name} that is discarded.",
                f"Run `supervisor restore {other}` first, or else `supervisor redo {name}`.",
            )


def _discarded_commits(project: Project, task: Task) -> set[str]:
    """Return the last commit of each version of a task that was thrown away unmerged."""
    versions = [*project.store.replaced(task.name), task]
    unmerged = (each for each in versions if each.state is not State.MERGED and readiness.has_work(each))
    commits = {each.commit for each in unmerged if each.commit}
    return commits if task.cause is Cause.DISCARDED else commits - {task.commit}


def preview_restore(project: Project, task: Task) -> str:
    """Return the question to ask before `restore` replaces a task's present work."""
    question = f"Put an earlier try of {task.name} in the place of its present work? That is archived."
    return question if not task.removal and earlier_version(project, task) else ""


def restore(project: Project, task: Task) -> saved_work.ArchiveReport:
    """Undo a `clean`, a `discard` or a `redo`. No agent starts."""
    store, notes = project.store, []
    earlier = None if task.removal else earlier_version(project, task)
    _require_no_discarded_base(project, earlier or task)
    if earlier:
        cleaning.require_cleaned(discard(project, [task]))
        with store.transaction():
            _swap(store, store.task(task.id), earlier)
        task = store.task(earlier.id)
        notes = ["the work that was in its place is archived. Each further `restore` goes one version back"]
    if not (task.cleaned or task.removal):
        raise SupervisorError(
            f"{task.name} has not been cleaned.", "`supervisor status --cleaned` lists the tasks that were."
        )
    report = removal.restore(store, project.repository, task, actor=project.actor)
    with store.transaction():
        _unmark_discarded(store, store.task(task.id), project.actor)
    return replace(report, notes=[*report.notes, *notes])


def _mark_discarded(store: Store, task: Task, actor: str) -> None:
    """Make a task `stopped`, so that the tasks after it wait. A merged or failed task keeps its state."""
    if task.state is State.MERGED or task.cause is Cause.DISCARDED:
        return
    state = State.FAILED if task.state is State.FAILED else State.STOPPED
    before = EarlierState(task.state, task.reason, task.cause)
    store.move(task, state, "discarded", cause=Cause.DISCARDED, actor=actor, before_discard=before)


def _unmark_discarded(store: Store, task: Task, actor: str) -> None:
    """Give a restored task the state that it had. One that was running or waiting stays `stopped`."""
    if task.cause is not Cause.DISCARDED:
        return
    match task.before_discard:
        case EarlierState(State.DONE | State.DRAFT | State.FAILED as state, reason, cause):
            store.move(task, State(state), reason, cause=cause, actor=actor, is_return=True)
        case _:
            is_finished = task.plan if task.planning else task.commit
            again = ", and `done` hands in what it has" if is_finished else ""
            store.move(task, State.STOPPED, f"restored: `resume` continues it{again}", actor=actor)


def _swap(store: Store, task: Task, earlier: Task) -> None:
    """Put a task that was set aside in the place of the cleaned one that has its name."""
    set_aside(store, task)
    store.bring_back(earlier)
    take_cost(store, task, earlier)
    store.change(earlier, layers=earlier.layers.in_place_of(task.layers))
    update_prerequisites(store)
