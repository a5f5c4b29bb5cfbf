"""The routes under `/api/` that change something. Each takes a JSON object, and calls the API."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from supervisor.api import Supervisor, SupervisorError, mail, offers
from supervisor.web import places
from supervisor.web.data import AsciiJSONResponse
from supervisor.web.parameters import project_of

MAX_BODY = 1 << 20  # bytes


def _add(api: Supervisor, prompt: str, **keys: Any) -> Any:
    """Add a task or, with `pipeline`, start that with the prompt as its goal.

    `prompt_file` is refused, so that a request cannot name a file for the server to read.
    """
    if "prompt_file" in keys:
        raise SupervisorError("Give the prompt itself, and no prompt_file.")
    if (pipeline := keys.pop("pipeline", None)) is None:
        return api.add(prompt, **keys)
    if not isinstance(pipeline, str) or not isinstance(keys.get("model", ""), str):
        raise SupervisorError("`pipeline` and `model` must be texts.")
    if keys.keys() & {"draft", "name", "branch", "after", "goal"}:
        raise SupervisorError(
            "A pipeline names and orders its own tasks, and starts at once.",
            "Leave the name, the branch and `after` empty, and do not save it as a draft.",
        )
    return api.start_pipeline(pipeline, prompt, **keys)


_FieldType = type | tuple[type, ...]


class Action(NamedTuple):
    """What `POST /api/NAME` calls, and the fields that its JSON body has."""

    call: Callable[..., Any]  # takes the `Supervisor`, and the fields as keywords
    required: dict[str, _FieldType]
    optional: dict[str, _FieldType] | None  # None for `add`, which takes `draft` and any task key


def _on_task(method: Callable[..., Any], **optional: _FieldType) -> Action:
    """Return the action that calls a method with the field `task`, and with these others as keywords."""
    return Action(lambda api, task, **rest: method(api, task, **rest), {"task": str}, optional)


ACTIONS = {
    "approve": Action(Supervisor.approve, {"item": (int, str)}, {"answer": str, "always": bool}),
    "reject": Action(Supervisor.reject, {"item": (int, str), "why": str}, {}),
    "send": Action(Supervisor.send, {"to": str, "text": str}, {"priority": str, "reply_to": int}),
    "comment": Action(
        lambda api, task, **rest: api.comment(task, **rest), {"task": str, "comments": list}, {"text": str}
    ),
    "add": Action(_add, {"prompt": str}, None),
    "seen": Action(Supervisor.mark_seen, {"until": (int, float)}, {}),
    "start": _on_task(Supervisor.start),
    "stop": _on_task(Supervisor.stop),
    "resume": _on_task(Supervisor.resume, budget=(int, float), fresh=bool),
    "done": _on_task(Supervisor.done, result=str),
    "merge": _on_task(Supervisor.merge, into=str, message=str, uncommitted=str),
    "sync": _on_task(Supervisor.sync),
    "pr": _on_task(Supervisor.pr, draft=bool, title=str),
    "redo": _on_task(Supervisor.redo, prompt=str),
    "discard": _on_task(Supervisor.discard),
    "clean": _on_task(Supervisor.clean),
    "restore": _on_task(Supervisor.restore),
}


async def perform_action(request: Request) -> Response:
    """Answer `POST /api/NAME` by calling that action with the fields of the request's body."""
    name = request.url.path.rpartition("/")[2]
    given = await _read_json_body(request)
    _check_fields(ACTIONS[name], given)
    return AsciiJSONResponse(await run_in_threadpool(_perform, request, name, given))


def _perform(request: Request, name: str, given: dict[str, Any]) -> dict[str, Any]:
    """Call an action, and return its `result`, with a `notice` for the user where we have one."""
    project = project_of(request)
    task = project.store.named(given["task"]) if name in offers.OFFERS else None
    result = ACTIONS[name].call(places.of(request).api, **given)
    if task:
        return {"result": result, "notice": offers.describe_success(project, task, name, result)}
    if name in ("send", "comment") and given.get("priority") != "low":
        return {"result": result, "notice": mail.describe_delivery(project, given.get("to") or given["task"])}
    return {"result": result}


def _check_fields(action: Action, given: dict[str, Any]) -> None:
    """Raise if a field is missing, has the wrong type, or is not one that the action takes."""
    types: dict[str, _FieldType] = {**action.required, **(action.optional or {"draft": bool})}
    for name, wanted in types.items():
        if (name in given or name in action.required) and not isinstance(given.get(name), wanted):
            raise SupervisorError(f"`{name}` is missing, or of the wrong type.")
    if action.optional is None:
        # The API checks the task keys itself, but these two would clash with parameters on the way there.
        unknown = given.keys() & {"api", "self"}
    else:
        unknown = given.keys() - {*action.required, *action.optional}
    if unknown:
        raise SupervisorError(f"This action has no field `{min(unknown)}`.")


async def _read_json_body(request: Request) -> dict[str, Any]:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY:
            raise HTTPException(413, "The request is over 1 MB.")
    try:
        given = json.loads(body, parse_int=_parse_integer)
        if isinstance(given, dict):
            return given
    except (ValueError, RecursionError):
        pass
    raise SupervisorError("The body must be a JSON object.")


def _parse_integer(digits: str) -> int | float:
    """Parse a JSON integer, as a float if it might not fit in one of SQLite's 64-bit integers."""
    return int(digits) if len(digits) < 18 else float(digits)


ROUTES = [Route(f"/{name}", perform_action, methods=["POST"]) for name in ACTIONS]
