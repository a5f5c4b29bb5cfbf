"""The routes under `/api/`: JSON to read, a stream that announces changes, and the actions.

Each action takes a JSON object, and calls the API.
"""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from supervisor.api import Supervisor, SupervisorError
from supervisor.inbox import mail
from supervisor.store.events import Filter
from supervisor.views import available_actions, event_log, listing, overview
from supervisor.web import parameters
from supervisor.web.parameters import project_of, query_moment, query_number, query_states, task_name

MAX_PAGE = 1000  # rows
POLL = 0.2  # seconds between looks for a change
HEARTBEAT = 3.0  # the longest that the stream stays silent, in seconds

MAX_BODY = 1 << 20  # bytes


class AsciiJSONResponse(JSONResponse):
    """JSON with non-ASCII characters escaped. A prompt may have a lone surrogate, which UTF-8 rejects."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()


def _offset_and_limit(request: Request) -> tuple[int, int]:
    return query_number(request, "offset", 0), query_number(request, "limit", 100, MAX_PAGE, 1)


def _paged(key: str, rows: list[Any], total: int, offset: int, /, **rest: Any) -> Response:
    """Return one page of `rows` under `key`, with the total count and the offset of any next page."""
    end = offset + len(rows)
    return AsciiJSONResponse(rest | {key: rows, "next": end if end < total else None, "count": total})


def tasks(request: Request) -> Response:
    """Answer `GET /api/tasks` with a page of the tasks that match the `state` and `q` parameters."""
    project = project_of(request)
    offset, limit = _offset_and_limit(request)
    project.catch_up()
    found = overview.page(
        project, query_states(request), request.query_params.get("q", ""), limit=limit, offset=offset
    )
    return _paged("tasks", [listing.describe(task) for task in found.tasks], found.total, offset)


def task(request: Request) -> Response:
    """Answer `GET /api/tasks/NAME` with the details of one task."""
    return AsciiJSONResponse(parameters.places_of(request).api.show(task_name(request)))


def events(request: Request) -> Response:
    """Answer `GET /api/events` with a page of the events that follow the id in the `after` parameter."""
    query = request.query_params
    _, limit = _offset_and_limit(request)
    kinds = tuple(kind for kind in query.get("kind", "").split(",") if kind)
    wanted = Filter(query.get("task"), kinds)
    # One more than the limit tells whether there is a next page.
    found = event_log.page(project_of(request), wanted, query_number(request, "after", 0), limit + 1)
    shown = found[:limit]
    next_after = shown[-1].id if len(found) > limit else None
    return AsciiJSONResponse({"events": [vars(event) for event in shown], "next": next_after})


def inbox(request: Request) -> Response:
    """Answer `GET /api/inbox` with a page of the items that need the human."""
    items = parameters.places_of(request).api.inbox()
    offset, limit = _offset_and_limit(request)
    return _paged("items", items[offset : offset + limit], len(items), offset)


def costs(request: Request) -> Response:
    """Answer `GET /api/costs` with the total spend, and a page of rows grouped by the `by` parameter."""
    report = parameters.places_of(request).api.costs(request.query_params.get("by", "task"))
    offset, limit = _offset_and_limit(request)
    rows = report.pop("rows")
    return _paged("rows", rows[offset : offset + limit], len(rows), offset, **report)


def report(request: Request) -> Response:
    """Answer `GET /api/report` with what has happened since the `since` parameter, or the last look."""
    return AsciiJSONResponse(parameters.places_of(request).api.report(query_moment(request)))


async def stream(request: Request) -> Response:
    """Answer `GET /api/stream` with server-sent events: `change` after a change, or else a regular `tick`.

    The first event is always `change`, so that a client that was disconnected catches up.
    """

    async def changes() -> AsyncIterator[str]:
        watcher = overview.Watcher(project_of(request))
        last_sent = 0.0
        yield "retry: 1000\n\n"
        while not request.app.state.server.should_exit:
            changed = await run_in_threadpool(watcher.changed)
            if changed or time.monotonic() - last_sent > HEARTBEAT:
                last_sent = time.monotonic()
                yield f"data: {'change' if changed else 'tick'}\n\n"
            await asyncio.sleep(POLL)

    return StreamingResponse(changes(), media_type="text/event-stream")


READ_ROUTES = [
    *(Route(f"/{route.__name__}", route) for route in (tasks, events, inbox, costs, report, stream)),
    Route("/tasks/{name:path}", task),
]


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


@dataclass(frozen=True)
class Action:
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
    task = project.store.named(given["task"]) if name in available_actions.OFFERS else None
    result = ACTIONS[name].call(parameters.places_of(request).api, **given)
    if task:
        return {"result": result, "notice": available_actions.describe_success(project, task, name, result)}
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


ACTION_ROUTES = [Route(f"/{name}", perform_action, methods=["POST"]) for name in ACTIONS]
