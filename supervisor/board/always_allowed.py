"""`approve --always`: lets a task's agent repeat a request without asking."""

from __future__ import annotations

from dataclasses import replace

from supervisor.config import values
from supervisor.gatekeeper import allowed
from supervisor.model import Spec, Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.tasks.inbox_items import Dialog


def allow_always(store: Store, task: Task, request: Dialog, actor: str) -> str | None:
    """Remember a request for the rest of the task. Call it inside a transaction.

    If its command can be an entry of the task's `allow`, add it there too and return it.
    """
    allowed.remember(store, task, request.key, by_human=True)
    command = request.command
    if command in task.spec.allow or not _is_valid_entry(command):
        return None
    store.change(task, spec=replace(task.spec, allow=(*task.spec.allow, command)))
    added = facts.added_to_allow(task)
    added.write(store, [*added.read(store), command])
    store.log(task.name, actor, "updated", f"added `{command}` to its `allow`")
    return command


def _is_valid_entry(command: str) -> bool:
    """Return whether a task file could list the command, so that an exported task reads back the same."""
    try:
        return " #" not in command and values.command_prefixes(command) == (command,)
    except ValueError:
        return False


def with_additions(store: Store, task: Task, spec: Spec) -> Spec:
    """Return a task file's spec for a task, with the commands that `--always` has added to its `allow`."""
    added = facts.added_to_allow(task).read(store)
    return replace(spec, allow=tuple(dict.fromkeys([*spec.allow, *added]))) if added else spec


def forget(store: Store, task: Task) -> None:
    """Drop what the task remembers beside its `allow`, because the human has set that anew."""
    allowed.forget(store, task)
    facts.added_to_allow(task).write(store, [])


def describe_outcome(task_name: str | None, added: str | None) -> str:
    """Return the sentence that tells the human what `--always` has done."""
    if added:
        return f"Added `{added}` to the `allow` of {task_name}. It may run that with more arguments too."
    return f"{task_name} may repeat exactly this request. Nothing was added to its `allow`."
