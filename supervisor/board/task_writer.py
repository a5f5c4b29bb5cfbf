"""Writes new and changed tasks to the store. Use it inside a transaction."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain

from supervisor.board.reconcile import BlockChange
from supervisor.config.keys import TASK_KEYS, AfterStart
from supervisor.config.names import TakenNames
from supervisor.git.repository import branch_names
from supervisor.model import READY, SUCCEEDED, Billing, Spec, State, Task
from supervisor.project import known_repositories, settings
from supervisor.project.project import Project
from supervisor.store import facts, messages
from supervisor.tasks import discarded, lifecycle
from supervisor.tasks.graph import update_prerequisites

_SANDBOX_KEYS = ("sandbox", "sandbox_write", "sandbox_hosts")
_GATE_KEYS = [key.name for key in TASK_KEYS.values() if key.after_start is AfterStart.GATE]


class TaskWriter:
    """Stores the tasks that one command adds or changes.

    `billing` says who pays, and is given only if tasks may start. It is saved with the command's environment
    variables, which those tasks then run with. `sources` says, by task, where each key was set.
    """

    def __init__(
        self,
        project: Project,
        billing: Billing | None,
        source: str = "",
        sources: Mapping[str, Mapping[str, str]] = {},
    ) -> None:
        self._project, self._store, self._actor = project, project.store, project.actor
        self._billing, self._source = billing, source
        self._sources = sources
        self._resolve_base = cache(project.resolve_base)
        facts.ROOT.write(self._store, str(project.root))
        known_repositories.remember(project.root)

    @cached_property
    def _environment(self) -> str:
        return (
            settings.save_environment(self._project.root, self._store, self._billing) if self._billing else ""
        )

    def apply(self, changes: Sequence[BlockChange]) -> None:
        for change in changes:
            if change.action == "new":
                self.add(change.spec)
            elif change.task and change.action == "dropped":
                self._store.drop_task(change.task, self._actor, "its block left the task file")
            elif change.task and change.action not in ("left", "typo"):
                self._update(change, change.task)
        update_prerequisites(self._store)

    def add(self, spec: Spec, position: int | None = None, *, draft: bool = False) -> Task:
        """Store a new task. It takes the place of a cleaned one with the same name."""
        asked, old = spec, self._store.find(spec.name)
        if old and old.cleaned:
            discarded.set_aside(self._store, old)
            spec = self._on_unused_branch(spec, old)
        target, commit = self._resolve_base(spec.base)
        state, reason = (State.DRAFT, "on the board, and not started") if draft else (State.QUEUED, READY)
        task = self._store.add_task(
            spec, state, reason, self._actor, source=self._source, environment=self._environment,
            position=self._store.next_position() if position is None else position, target=target,
            base_commit=commit,
        )  # fmt: skip
        if sources := self._sources.get(spec.name):
            facts.sources(task).write(self._store, dict(sources))
        if old:
            discarded.take_cost(self._store, old, task)
            facts.overridden_keys(task).write(self._store, {"branch": asked.branch})
        return task

    def _on_unused_branch(self, spec: Spec, old: Task) -> Spec:
        """Give a task another branch if its own may still have the commits of the task that it replaces."""
        root, store = self._project.root, self._store
        used = {each.spec.branch for each in store.replaced(spec.name) if each.worktree}
        if spec.branch not in used or spec.starts_at_gates:
            return spec
        existing = branch_names(root)
        existing |= {old.spec.branch} if old.pull_request else set()
        taken = TakenNames((each.spec for each in store.tasks() if not each.cleaned), existing)
        candidates = chain([spec.branch], (f"{spec.branch}-{number}" for number in range(2, 1000)))
        return replace(spec, branch=taken.first_free((spec.name, branch) for branch in candidates)[1])

    def _record_sources(self, task: Task, spec: Spec) -> None:
        stored, given = facts.sources(task), self._sources.get(spec.name)
        sources = stored.read(self._store)
        for key in (key for key, value in vars(spec).items() if value != getattr(task.spec, key)):
            sources.pop(key, None)
            if source := ("task edit" if given is None else given.get(key)):
                sources[key] = source
        stored.write(self._store, sources)

    def _update(self, change: BlockChange, task: Task) -> None:
        store, actor = self._store, self._actor
        spec = replace(change.spec, prompt=task.spec.prompt) if change.action == "reported" else change.spec
        if spec != task.spec:
            store.log(task.name, actor, "updated", "it was edited")
            store.change(task, spec=spec)
            self._record_sources(task, spec)
        if spec.setup != task.spec.setup and task.worktree:
            facts.setup_is_due(task).write(store, bool(spec.setup))
        if any(getattr(spec, key) != getattr(task.spec, key) for key in _SANDBOX_KEYS):
            lifecycle.replace_agent(store, task, actor)  # it reads its sandbox's limits only when it starts
        if spec.base != task.spec.base:
            target, commit = self._resolve_base(spec.base)
            store.change(task, target=target, base_commit=commit)
        if (change.launches or change.action == "updated") and self._environment:
            store.change(task, environment=self._environment)
        if spec.prompt != task.spec.prompt:
            overridden = facts.overridden_keys(task)
            overridden.write(store, {k: v for k, v in overridden.read(store).items() if k != "prompt"})
        if change.action == "follow-up":
            lifecycle.forget_finished(store, task)
        if change.action == "follow-up" and task.session:
            messages.to_agent(store, task, actor, "message", spec.prompt)
        if change.action in ("follow-up", "resumed"):
            lifecycle.requeue(store, task, actor)
            lifecycle.reset_counters(store, task)
        if change.action == "follow-up" or spec.merge != task.spec.merge:
            lifecycle.cancel_merge(store, task, actor)
        if changed := {key for key in _GATE_KEYS if getattr(spec, key) != getattr(task.spec, key)}:
            self._void_verdicts(store.task(task.id), changed)

    def _void_verdicts(self, task: Task, changed: set[str]) -> None:
        """Make sure that a task lands only after the gates that it has now."""
        store = self._store
        if task.state is State.CHECKING or task.in_merge_queue:
            store.change(task, since=time.time())  # ends the job that works with the old keys
        if task.state not in SUCCEEDED:
            store.change(task, commit=None, approved=task.approved if task.spec.is_rule else None)
        elif changed - {"merge", "check_timeout", "needs"}:
            # Its commit stays, as other tasks may start from it.
            facts.gates_changed(task).write(store, True)
