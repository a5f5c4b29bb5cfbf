"""The routes under `/api/`: JSON to read, actions to post, and a stream that tells of changes."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from supervisor.api import Supervisor, SupervisorError, board, history, status
from supervisor.api.project import Project
from supervisor.errors import explained
from supervisor.model import State

MAX_BODY = 1 << 20
MAX_PAGE = 1000
POLL, HEARTBEAT = 0.2, 3.0


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        # In ASCII, as a prompt may hold half a surrogate pair.
        return json.dumps(content).encode()


def project_of(request: Request) -> Project:
    project: Project = request.app.state.project.reopened()
    request.app.state.project = project
    return project


def number(request: Request, name: str, default: int, most: int = 10**15, least: int = 0) -> int:
    text = request.query_params.get(name) or str(default)
    if not (text.isdecimal() and len(text) < 17 and least <= int(text) <= most):
        raise SupervisorError(f"`{name}` must be a whole number from {least} to {most}.")
    return int(text)


def states(request: Request) -> list[str]:
    wanted = [state for state in request.query_params.get("state", "").split(",") if state]
    if unknown := set(wanted) - set(State):
        raise SupervisorError(f"There is no state {min(unknown)}.", f"There are {', '.join(State)}.")
    return wanted


def named(request: Request) -> str:
    try:
        return project_of(request).store.named(request.path_params["name"]).name
    except SupervisorError as error:
        raise HTTPException(404, explained(error)) from None


def _window(request: Request) -> tuple[int, int]:
    return number(request, "offset", 0), number(request, "limit", 100, MAX_PAGE, 1)


def _paged(key: str, rows: list[Any], total: int, offset: int, /, **rest: Any) -> Response:
    end = offset + len(rows)
    return Json(rest | {key: rows, "next": end if end < total else None, "count": total})


def tasks(request: Request) -> Response:
    project, (offset, limit) = project_of(request), _window(request)
    project.catch_up()
    found = board.page(
        project, states(request), request.query_params.get("q", ""), limit=limit, offset=offset
    )
    return _paged("tasks", [status.describe(task) for task in found.tasks], found.total, offset)


def task(request: Request) -> Response:
    return Json(request.app.state.api.show(named(request)))


def events(request: Request) -> Response:
    query, limit = request.query_params, _window(request)[1]
    wanted = history.Filter(query.get("task"), tuple(filter(None, query.get("kind", "").split(","))))
    found = history.page(project_of(request), wanted, number(request, "after", 0), limit + 1)
    return Json(
        {"events": list(map(vars, found[:limit])), "next": found[limit - 1].id if found[limit:] else None}
    )


def inbox(request: Request) -> Response:
    items, (offset, limit) = request.app.state.api.inbox(), _window(request)
    return _paged("items", items[offset : offset + limit], len(items), offset)


def costs(request: Request) -> Response:
    report, (offset, limit) = (
        request.app.state.api.costs(request.query_params.get("by", "task")),
        _window(request),
    )
    rows = report.pop("rows")
    return _paged("rows", rows[offset : offset + limit], len(rows), offset, **report)


async def stream(request: Request) -> Response:
    """The first event says `change`, so that a client which was away catches up."""

    async def changes() -> AsyncIterator[str]:
        watcher, last = board.Watcher(project_of(request)), 0.0
        yield "retry: 1000\n\n"
        while not request.app.state.server.should_exit:
            changed = await run_in_threadpool(watcher.changed)
            if changed or time.monotonic() - last > HEARTBEAT:
                last = time.monotonic()
                yield f"data: {'change' if changed else 'tick'}\n\n"
            await asyncio.sleep(POLL)

    return StreamingResponse(changes(), media_type="text/event-stream")


def _add(api: Supervisor, prompt: str, **keys: Any) -> Any:
    if "prompt_file" in keys:
        raise SupervisorError("Give the prompt itself, and no prompt_file.")
    return api.add(prompt, **keys)


_Field = type | tuple[type, ...]
# Each action with its required and its optional fields. Those of `add` are the task keys.
ACTIONS: dict[str, tuple[Callable[..., Any], dict[str, _Field], dict[str, _Field] | None]] = {
    "approve": (Supervisor.approve, {"item": (int, str)}, {"answer": str}),
    "reject": (Supervisor.reject, {"item": (int, str), "why": str}, {}),
    "send": (Supervisor.send, {"to": str, "text": str}, {"priority": str, "reply_to": int}),
    "stop": (lambda api, task: api.stop(task), {"task": str}, {}),
    "resume": (
        lambda api, task, **rest: api.resume(task, **rest),
        {"task": str},
        {"budget": (int, float), "fresh": bool},
    ),
    "merge": (lambda api, task, **rest: api.merge(task, **rest), {"task": str}, {"into": str}),
    "add": (_add, {"prompt": str}, None),
}


async def act(request: Request) -> Response:
    call, required, optional = ACTIONS[request.url.path.rpartition("/")[2]]
    given = await _body(request)
    for name, kinds in {**required, **(optional or {"draft": bool})}.items():
        if (name in given or name in required) and not isinstance(given.get(name), kinds):
            raise SupervisorError(f"`{name}` is missing, or of the wrong type.")
    unknown = given.keys() & {"api", "self"} if optional is None else given.keys() - {*required, *optional}
    if unknown:
        raise SupervisorError(f"This action has no field `{min(unknown)}`.")
    return Json({"result": await run_in_threadpool(lambda: call(request.app.state.api, **given))})


async def _body(request: Request) -> dict[str, Any]:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_BODY:
            raise HTTPException(413, "The request is over 1 MB.")
    try:
        if isinstance(given := json.loads(body, parse_int=_small), dict):
            return given
    except (ValueError, RecursionError):
        pass
    raise SupervisorError("The body must be a JSON object.")


def _small(digits: str) -> int | float:
    return int(digits) if len(digits) < 18 else float(digits)  # SQLite has no larger integer


ROUTES = [
    *(Route(f"/{route.__name__}", route) for route in (tasks, events, inbox, costs, stream)),
    Route("/tasks/{name:path}", task),
    *(Route(f"/{name}", act, methods=["POST"]) for name in ACTIONS),
]
