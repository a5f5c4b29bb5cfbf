"""Many operations as data. Later ones refer to earlier results as `$0` and so on; nothing is evaluated."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from supervisor.api.status import TaskInfo
from supervisor.errors import SupervisorError

if TYPE_CHECKING:
    from supervisor.api.facade import Supervisor

MAX_OPERATIONS = 500
OPERATIONS = ("add", "edit", "block", "unblock", "delete", "reopen", "start")
_NAMING = ("task", "parent", "after", "by")


def apply(api: Supervisor, operations: Sequence[Mapping[str, Any]]) -> list[TaskInfo | None]:
    if len(operations) > MAX_OPERATIONS:
        raise SupervisorError(f"A batch may have {MAX_OPERATIONS} operations.", "Split it.")
    results: list[TaskInfo | None] = []
    for number, operation in enumerate(operations):
        try:
            results.append(
                _one(
                    api,
                    {
                        key: _resolved(value, results) if key in _NAMING else value
                        for key, value in operation.items()
                    },
                )
            )
        except SupervisorError as error:
            raise SupervisorError(
                f"Operation {number} failed, so none was applied: {error.message}", error.hint
            ) from None
    return results


def _resolved(value: Any, results: Sequence[TaskInfo | None]) -> Any:
    if isinstance(value, list):
        return [_resolved(each, results) for each in value]
    if not (isinstance(value, str) and re.fullmatch(r"\$\d{1,4}", value)):
        return value
    if int(value[1:]) < len(results) and (result := results[int(value[1:])]):
        return result["name"]
    raise SupervisorError(f"{value} is no earlier result.", "Operations count from $0.")


def _one(api: Supervisor, arguments: dict[str, Any]) -> TaskInfo | None:
    kind = arguments.pop("op", None)
    if kind not in OPERATIONS:
        raise SupervisorError(f"There is no operation {kind}.", f"`op` is one of {', '.join(OPERATIONS)}.")
    if kind == "add":
        return api.add(
            str(arguments.pop("prompt", "")), draft=arguments.pop("draft", False) is True, **arguments
        )
    if not isinstance(task := arguments.pop("task", None), str):
        raise SupervisorError(f"`{kind}` needs a `task`.", "Give its name, or an earlier result such as $0.")
    if kind == "edit" and "name" not in arguments:
        return api.edit(task, **arguments)
    by = arguments.pop("by", []) if kind in ("block", "unblock") else []
    if arguments:
        raise SupervisorError(f"`{kind}` takes no `{min(arguments)}`.")
    if kind == "start":
        return api.start(task)[0]
    result: TaskInfo | None = getattr(api, kind)(task, *(map(str, by) if isinstance(by, list) else [str(by)]))
    return result
