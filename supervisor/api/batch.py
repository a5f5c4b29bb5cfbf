"""Applies a list of operations, all or none. `$0`, `$1` and so on name the tasks of earlier ones."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from supervisor.api import actions
from supervisor.board import adding
from supervisor.config.values import as_texts
from supervisor.errors import SupervisorError
from supervisor.model import Task
from supervisor.project.project import Project
from supervisor.text import count
from supervisor.views import listing
from supervisor.views.listing import TaskInfo

MAX_OPERATIONS = 500
OPERATIONS = ("add", "edit", "block", "unblock", "delete", "reopen", "start")
_ARGUMENTS_THAT_NAME_TASKS = ("task", "parent", "after", "by")


def _apply(project: Project, operations: Sequence[Mapping[str, Any]]) -> list[TaskInfo | None]:
    """Return each operation's task as it left it, or None for a `delete`."""
    if len(operations) > MAX_OPERATIONS:
        raise SupervisorError(f"A batch may have {MAX_OPERATIONS} operations.", "Split it.")
    results: list[TaskInfo | None] = []
    for number, operation in enumerate(operations):
        try:
            arguments = dict(operation)
            for key in arguments.keys() & _ARGUMENTS_THAT_NAME_TASKS:
                arguments[key] = _resolved(arguments[key], results)
            task = _apply_one(project, arguments)
        except SupervisorError as error:
            message = f"Operation {number} failed, so none was applied: {error.message}"
            raise SupervisorError(message, error.hint) from None
        results.append(listing.describe(task) if task else None)
    return results


apply = actions.Action(
    _apply, actions.Who.AGENT, "apply a batch",
    lambda _, results: f"Applied {count(len(results), 'operation')}.",
    started=lambda results: [task["name"] for task in results if task], is_atomic=True,
)  # fmt: skip


def _resolved(value: Any, results: Sequence[TaskInfo | None]) -> Any:
    if isinstance(value, list):
        return [_resolved(each, results) for each in value]
    if not (isinstance(value, str) and re.fullmatch(r"\$\d{1,4}", value)):
        return value
    if int(value[1:]) < len(results) and (result := results[int(value[1:])]):
        return result["name"]
    raise SupervisorError(f"{value} is no earlier result.", "Operations count from $0.")


def _apply_one(project: Project, arguments: dict[str, Any]) -> Task | None:
    kind = arguments.pop("op", None)
    if kind not in OPERATIONS:
        raise SupervisorError(f"There is no operation {kind}.", f"`op` is one of {', '.join(OPERATIONS)}.")
    if kind == "add":
        draft = arguments.pop("draft", False) is True
        return actions.add(project, adding.NewTask.from_keys(project, arguments, draft=draft))
    name = arguments.pop("task", None)
    if not isinstance(name, str):
        raise SupervisorError(f"`{kind}` needs a `task`.", "Give its name, or an earlier result such as $0.")
    task = project.store.named(name)
    if kind == "edit" and "name" not in arguments:
        return actions.edit(project, task, as_texts(arguments, none=""))
    by = arguments.pop("by", []) if kind in ("block", "unblock") else []
    blockers = [str(each) for each in by] if isinstance(by, list) else [str(by)]
    if arguments:
        raise SupervisorError(f"`{kind}` takes no `{min(arguments)}`.")
    match kind:
        case "block":
            return actions.block(project, task, [project.store.named(each) for each in blockers])
        case "unblock":
            return actions.unblock(project, task, blockers)
        case "reopen":
            return actions.reopen(project, task)
        case "start":
            return actions.start_drafts(project, [task])[0]
    actions.delete(project, task)
    return None
