"""The public Python API."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from supervisor.api import (
    assistant,
    authority,
    batch,
    costs,
    delegation,
    details,
    diffs,
    graph,
    history,
    mail,
    merging,
    setup,
    starting,
    status,
    steering,
    talking,
    waiting,
)
from supervisor.api.project import Project, open_project
from supervisor.api.status import TaskInfo
from supervisor.config.models import needs_model
from supervisor.errors import SupervisorError
from supervisor.model import OWN_ACCOUNTS, SUCCEEDED, Task

Value = str | int | float | bool | Sequence[str] | None


class Supervisor:
    """The tasks of the repository that holds `path`.

    Results are plain data, the same as the commands' JSON. A refusal raises `SupervisorError`, and nothing
    asks a question. An `assistant` acts for the user, but cannot approve, merge or raise a limit.
    """

    def __init__(self, path: Path | str = ".", *, assistant: bool = False) -> None:
        project = open_project(path)
        self._opened = replace(project, actor="assistant") if assistant and not project.is_agent else project

    @property
    def _project(self) -> Project:
        self._opened = self._opened.reopened()
        return self._opened

    def _named(self, *names: str) -> list[Task]:
        return [self._project.store.named(name) for name in names]

    def _infos(self, tasks: Iterable[Task]) -> list[TaskInfo]:
        return [status.describe(self._project.store.task(task.id)) for task in tasks]

    def tasks(self, *, cleaned: bool = False) -> list[TaskInfo]:
        """Every task, with its state and the reason for it."""
        listed = [status.describe(task) for task in status.tasks(self._project, cleaned=cleaned)]
        status.ask_for_scan(self._project)
        return listed

    def show(self, name: str) -> dict[str, Any]:
        """One task in depth: also its prompt, plan, runs, recent tool calls and last screen."""
        return details.detail(self._project, name)

    def diff(self, name: str, *, stat: bool = False) -> str:
        """All that a task has changed, committed or not."""
        return diffs.changes_of(self._project, name, stat=stat).diff

    def events(
        self, name: str | None = None, *, kinds: Sequence[str] = (), last: int | None = 100
    ) -> list[dict[str, Any]]:
        """The log, oldest first."""
        wanted = history.Filter(name and history.logged_name(self._project, name), tuple(kinds))
        return [vars(event) for event in history.events(self._project, wanted, last=last)]

    def inbox(self) -> list[dict[str, Any]]:
        """What needs the human, oldest first."""
        return [vars(item) for item in talking.inbox(self._project)]

    def costs(self, by: str = "task") -> dict[str, Any]:
        """Tokens and dollars by task, model, role or day."""
        return costs.report(self._project, by)

    def next(self, limit: int = 1) -> list[TaskInfo]:
        """The most urgent tasks that are ready to be started or claimed."""
        return self._infos(graph.ready(self._project)[:limit])

    def search(self, text: str) -> list[TaskInfo]:
        """The tasks whose name, prompt, context, plan or result hold all of these words."""
        return self._infos(graph.search(self._project, [text]))

    def progress(self, name: str | None = None) -> dict[str, Any]:
        """How far the work below a task has come, or all work."""
        return graph.progress(self._project, self._named(name)[0] if name else None)

    def add(self, prompt: str = "", *, draft: bool = False, **keys: Value) -> TaskInfo:
        """Add a task with any task keys, and start it unless it is a draft. A name alone is a milestone."""
        values = _texts({"prompt": prompt or None, **keys})
        if lead := authority.caller(self._project):
            return status.describe(delegation.delegate(self._project, lead, values))
        spec = starting.new_spec(self._project, values, self._project.root, milestone="name" in values)
        project = self._opened = self._project.created()
        hold = assistant.reason_to_hold(project, spec, values)
        if needs_model(spec) and (hold or not draft):
            raise SupervisorError(f"{spec.name} has no model.", "Give it one, such as sonnet.")
        billing = OWN_ACCOUNTS
        if spec.prompt and spec.uses_claude and not (draft or hold):
            billing = setup.billing(project)
        unpaid = draft or hold or not spec.prompt
        return status.describe(
            starting.add(project, spec, None if unpaid else billing, draft=draft, hold=hold)
        )

    def edit(self, name: str, **keys: Value) -> TaskInfo:
        """Change a task's keys. None gives a key its default."""
        [task], values = (
            self._named(name),
            _texts({key: "" if value is None else value for key, value in keys.items()}),
        )
        assistant.require_editable(self._project, task, values)
        return status.describe(graph.edit(self._project, task, values))

    def block(self, name: str, *blockers: str) -> TaskInfo:
        """Have a task come after others."""
        return status.describe(graph.block(self._project, self._named(name)[0], self._named(*blockers)))

    def unblock(self, name: str, *blockers: str) -> TaskInfo:
        """Free a task from these blockers, or from all of its own."""
        return status.describe(graph.unblock(self._project, self._named(name)[0], blockers))

    def delete(self, name: str) -> None:
        """Remove a task that has not started, or that was cleaned."""
        graph.delete(self._project, self._named(name)[0])

    def reopen(self, name: str) -> TaskInfo:
        """Put an ended task back on the board, as a draft."""
        return status.describe(graph.reopen(self._project, self._named(name)[0]))

    def start(self, *names: str) -> list[TaskInfo]:
        """Start drafts."""
        tasks = self._named(*names)
        with self._project.store.transaction():
            return self._infos([graph.release(self._project, task) for task in tasks])

    def batch(self, operations: Sequence[Mapping[str, Any]]) -> list[TaskInfo | None]:
        """Apply `add`, `edit`, `block`, `unblock`, `delete`, `reopen` and `start`, all or none.

        Each is a mapping with `op` and its arguments. Where a task is named, `$0` is the result of the first.
        """
        project = self._opened = self._project.created()
        with project.store.transaction():
            results = batch.apply(self, operations)
        project.wake()
        return results

    def claim(self, name: str | None = None, *, by: str) -> TaskInfo:
        """Take a ready task, by default the next, with its branch and worktree."""
        return status.describe(graph.claim(self._project, self._named(name)[0] if name else None, by))

    def done(self, name: str, *, result: str | None = None, learnings: Sequence[str] = ()) -> TaskInfo:
        """Send a task to its gates."""
        return status.describe(
            steering.done(self._project, self._named(name)[0], result=result, learnings=learnings)
        )

    def send(self, to: str, text: str, *, priority: str = "normal", reply_to: int | None = None) -> list[int]:
        """Write to a task, `@all`, `@ROLE` or `@human`, and return the messages' ids. `low` wakes nobody."""
        return [sent.id for sent in mail.send(self._project, to, text, priority=priority, reply_to=reply_to)]

    def stop(self, *names: str, reason: str = "") -> list[TaskInfo]:
        """End tasks' processes, and those of the tasks below them. Their work stays."""
        return self._infos(steering.stop(self._project, self._named(*names), reason))

    def resume(
        self, *names: str, fresh: bool = False, budget: float | None = None, reason: str = ""
    ) -> list[TaskInfo]:
        """Continue those of these tasks that are stopped or failed, and return them."""
        return self._infos(
            steering.resume(self._project, self._named(*names), fresh=fresh, budget=budget, reason=reason)
        )

    def approve(self, item: str | int, answer: str = "") -> dict[str, Any]:
        """Say yes to an inbox item, given by its id or its task's name, or answer a question."""
        return vars(
            talking.answer(self._project, f"#{item}" if isinstance(item, int) else item, True, answer)
        )

    def reject(self, item: str | int, why: str) -> dict[str, Any]:
        """Say no to an inbox item."""
        return vars(talking.answer(self._project, f"#{item}" if isinstance(item, int) else item, False, why))

    def merge(self, *names: str, into: str | None = None) -> list[TaskInfo]:
        """Put tasks and their unmerged prerequisites in the merge queue. `wait` sees them land."""
        return self._infos(merging.request(self._project, self._named(*names), into))

    def wait(self, *names: str, timeout: float | None = None) -> bool:
        """Wait until these tasks, or all, cannot move without the human. True if they are done or merged."""
        project = self._project
        steering.wait_until(project, lambda: not waiting.moving(project, names), timeout)
        return all(task.state in SUCCEEDED for task in waiting.covered(project, names))


def _texts(keys: Mapping[str, Value]) -> dict[str, str]:
    """As they would be written in a task file."""

    def text(value: Value) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    return {key: text(value) for key, value in keys.items() if value is not None}
