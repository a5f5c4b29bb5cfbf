"""`approve --always`: lets a task's agent repeat a request without asking."""

from supervisor.config import values
from supervisor.model import Task
from supervisor.store.store import Store
from supervisor.tasks.inbox_items import Dialog


def allow_always(store: Store, task: Task, request: Dialog, actor: str) -> str | None:
    """Remember a request for the rest of the task. Call it inside a transaction.

    If its command can be an entry of the task's `allow`, add it there too and return it.
    """
    store.allow_request(task, request.key, by_human=True)
    command = request.command
    if command in task.spec.allow or not _is_valid_entry(command):
        return None
    store.change(task, layers=task.layers.allowing([*task.layers.always, command]))
    store.log(task.name, actor, "updated", f"added `{command}` to its `allow`")
    return command


def _is_valid_entry(command: str) -> bool:
    """Return whether a task file could list the command, so that an exported task reads back the same."""
    try:
        return " #" not in command and values.command_prefixes(command) == (command,)
    except ValueError:
        return False


def forget(store: Store, task: Task, allow: tuple[str, ...]) -> None:
    """Drop what the task remembers beside this `allow`, which the user has just set."""
    store.forget_allowed_requests(task)
    store.change(task, layers=store.set_keys(task, {"allow": allow}).layers.allowing([]))
