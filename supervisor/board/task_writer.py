"""Writes new and changed tasks to the store. Use it inside a transaction."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain

from supervisor.board.reconcile import BlockChange
from supervisor.config.keys import TASK_KEYS, AfterStart
from supervisor.config.names import TakenNames
from supervisor.git.repository import branch_names
from supervisor.model import READY, SUCCEEDED, Billing, Cause, Kind, Layers, Spec, State, Task
from supervisor.project import lookup
from supervisor.project.project import Project
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle
from supervisor.tasks.graph import Graph, update_prerequisites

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
        self._billing, self._source, self._sources = billing, source, sources
        self._resolve_base = cache(project.resolve_base)
        facts.ROOT.write(self._store, str(project.root))
        lookup.remember_repository(project.root)

    @cached_property
    def _environment(self) -> str:
        return self._project.save_environment(self._billing) if self._billing else ""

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
            set_aside(self._store, old)
            spec = self._on_unused_branch(spec, old)
        target, commit = self._resolve_base(spec.base)
        state, reason = (State.DRAFT, "on the board, and not started") if draft else (State.QUEUED, READY)
        layers = Layers.of(spec, self._sources.get(spec.name, {}))
        task = self._store.add_task(
            spec, state, reason, self._actor, cause=None if draft else Cause.READY, source=self._source,
            layers=layers.in_place_of(Layers.of(asked)) if old else layers, environment=self._environment,
            position=self._store.next_position() if position is None else position, target=target,
            base_commit=commit,
        )  # fmt: skip
        if old:
            take_cost(self._store, old, task)
        return task

    def await_approval(self, task: Task, why: str, item_text: str) -> None:
        """Hold a new draft back until the user approves it, and ask for that in the inbox."""
        self._store.move(task, State.DRAFT, f"waits for your approval, as {why}", needs_approval=True)
        inbox_items.post(self._store, task, inbox_items.DraftApproval(), item_text)

    def _on_unused_branch(self, spec: Spec, old: Task) -> Spec:
        """Give a task another branch if its own may still have the commits of the task that it replaces."""
        root, store = self._project.root, self._store
        used = {each.spec.branch for each in store.replaced(spec.name) if each.worktree}
        if spec.branch not in used or spec.kind is Kind.EXISTING_BRANCH:
            return spec
        existing = branch_names(root)
        existing |= {old.spec.branch} if old.pull_request else set()
        taken = TakenNames((each.spec for each in store.tasks() if not each.cleaned), existing)
        candidates = chain([spec.branch], (f"{spec.branch}-{number}" for number in range(2, 1000)))
        return replace(spec, branch=taken.first_free((spec.name, branch) for branch in candidates)[1])

    def _update(self, change: BlockChange, task: Task) -> None:
        store, actor = self._store, self._actor
        spec = replace(change.spec, prompt=task.spec.prompt) if change.action == "reported" else change.spec
        if edits := {key: value for key, value in vars(spec).items() if value != getattr(task.spec, key)}:
            store.log(task.name, actor, "updated", "it was edited")
            store.set_keys(task, edits, self._sources.get(spec.name, dict.fromkeys(edits, "task edit")))
        if "setup" in edits and task.worktree:
            store.change(task, setup_is_due=bool(spec.setup))
        if edits.keys() & _SANDBOX_KEYS:
            lifecycle.replace_agent(store, task, actor)  # it reads its sandbox's limits only when it starts
        if "base" in edits:
            target, commit = self._resolve_base(spec.base)
            store.change(task, target=target, base_commit=commit)
        if (change.launches or change.action == "updated") and self._environment:
            store.change(task, environment=self._environment)
        if change.action == "follow-up":
            lifecycle.forget_finished(store, task)
            if task.session:
                messages.to_agent(store, task, actor, "message", spec.prompt)
        if change.action in ("follow-up", "resumed"):
            lifecycle.requeue(store, task, actor)
            lifecycle.reset_counters(store, task)
        if change.action == "follow-up" or "merge" in edits:
            lifecycle.cancel_merge(store, task, actor)
        if changed := edits.keys() & _GATE_KEYS:
            self._void_verdicts(store.task(task.id), changed)

    def _void_verdicts(self, task: Task, changed: set[str]) -> None:
        """Make sure that a task lands only after the gates that it has now."""
        store = self._store
        if task.state is State.CHECKING or task.in_merge_queue:
            store.end_jobs(task)  # they work with the old keys
        if task.state not in SUCCEEDED:
            store.change(task, commit=None, approved=task.approved if task.kind is Kind.RULE else None)
        elif changed - {"merge", "check_timeout", "needs"}:
            # Its commit stays, as other tasks may start from it.
            facts.gates_changed(task).write(store, True)


def set_aside(store: Store, task: Task) -> None:
    """Hide a cleaned task, with the cleaned tasks that are part of it, so that their names are free."""
    for each in (task, *Graph(store.tasks()).parts(task)):
        if each.cleaned:
            store.set_aside(each, task)


def take_cost(store: Store, old: Task, new: Task) -> None:
    """Move what a task has spent to the one in its place, as costs and budgets go by a task's name."""
    store.change(new, cost_usd=old.cost_usd)
    store.change(old, cost_usd=None)
