"""The routes under `/api/`: JSON to read, a stream that announces changes, and the actions.

Each action takes a JSON object, and calls the API.
"""

import asyncio
import inspect
import json
import time
from collections.abc import AsyncIterator
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from supervisor.api import Supervisor, SupervisorError
from supervisor.config.keys import key_name
from supervisor.store.events import Filter, select
from supervisor.views import available_actions, listing, overview
from supervisor.web.parameters import place_of, project_of, query_moment, query_number, query_states, task_of

MAX_PAGE = 1000  # rows
POLL = 0.2  # seconds between looks for a change
HEARTBEAT = 3.0  # the longest that the stream stays silent, in seconds
MAX_BODY = 1 << 20  # bytes
_SEEN = "The next report starts from now."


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
    return AsciiJSONResponse(place_of(request).api.show(task_of(request).name))


def events(request: Request) -> Response:
    """Answer `GET /api/events` with a page of the events that follow the id in the `after` parameter."""
    query = request.query_params
    _, limit = _offset_and_limit(request)
    kinds = tuple(kind for kind in query.get("kind", "").split(",") if kind)
    wanted = Filter(query.get("task"), kinds)
    # One more than the limit tells whether there is a next page.
    found = select(project_of(request).store, wanted, query_number(request, "after", 0), limit=limit + 1)
    shown = found[:limit]
    next_after = shown[-1].id if len(found) > limit else None
    return AsciiJSONResponse({"events": [vars(event) for event in shown], "next": next_after})


def inbox(request: Request) -> Response:
    """Answer `GET /api/inbox` with a page of the items that need the user."""
    items = place_of(request).api.inbox()
    offset, limit = _offset_and_limit(request)
    return _paged("items", items[offset : offset + limit], len(items), offset)


def costs(request: Request) -> Response:
    """Answer `GET /api/costs` with the total spend, and a page of rows grouped by the `by` parameter."""
    report = place_of(request).api.costs(request.query_params.get("by", "task"))
    offset, limit = _offset_and_limit(request)
    rows = report.pop("rows")
    return _paged("rows", rows[offset : offset + limit], len(rows), offset, **report)


def report(request: Request) -> Response:
    """Answer `GET /api/report` with what has happened since the `since` parameter, or the last look."""
    return AsciiJSONResponse(place_of(request).api.report(query_moment(request)))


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


class Body(BaseModel):
    """The JSON object of a `POST`. Its fields are the arguments of the method of `Supervisor`."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class NewTaskBody(Body):
    """A task to add or, with `pipeline`, that pipeline's goal. Its other fields are task keys."""

    model_config = ConfigDict(extra="allow")
    prompt: str
    draft: bool = False
    pipeline: str | None = None
    model: str | None = None


class SeenBody(Body):
    until: float


def _body_for(action: str) -> type[Body]:
    """Return the model of an action's body, from its method's signature. A task's name is in `task`."""
    _, *parameters = inspect.signature(getattr(Supervisor, action), eval_str=True).parameters.values()
    fields: dict[str, Any] = {}
    for each in parameters:
        default = ... if each.default is each.empty else each.default
        fields["task" if each.name in ("name", "names") else each.name] = (each.annotation, default)
    return create_model(action, __base__=Body, **fields)


BODIES: dict[str, type[Body]] = {
    **{name: _body_for(name) for name in ("approve", "reject", "send", "comment", *available_actions.OFFERS)},
    "add": NewTaskBody,
    "seen": SeenBody,
}


async def post(request: Request) -> Response:
    """Answer `POST /api/NAME` by performing that action, or `POST /api/preview/NAME` with its preview."""
    *_, before, name = request.url.path.split("/")
    try:
        body = BODIES[name].model_validate(await _read_json_body(request))
    except ValidationError as error:
        first = error.errors()[0]
        field = first["loc"][0] if first["loc"] else "the body"
        raise SupervisorError(f"`{field}` cannot be used: {first['msg'].lower()}.") from None
    api = place_of(request).api
    return AsciiJSONResponse(await run_in_threadpool(_call, api, name, body, before == "preview"))


def _call(api: Supervisor, action: str, body: Body, only_previews: bool) -> dict[str, Any]:
    if isinstance(body, SeenBody):
        api.mark_seen(body.until)
        return {"result": None, "summary": _SEEN, "notices": [], "notice": _SEEN}
    fields = body.model_dump(exclude_unset=True)
    # A request must not name a file for the server to read.
    if "prompt_file" in map(key_name, fields):
        raise SupervisorError("Give the prompt itself, and no prompt_file.")
    names = [fields.pop("task")] if action != "add" and "task" in fields else []
    if (pipeline := fields.pop("pipeline", None)) is not None:
        if fields.keys() & {"draft", "name", "branch", "after", "goal"}:
            raise SupervisorError(
                "A pipeline names and orders its own tasks, and starts at once.",
                "Leave the name, the branch and `after` empty, and do not save it as a draft.",
            )
        action, names = "start_pipeline", [pipeline, fields.pop("prompt")]
    if only_previews:
        return api.preview(action, *names, **fields)
    done = available_actions.with_undo_hint(action, api.perform(action, *names, **fields))
    return done | {"notice": "\n".join([done["summary"], *done["notices"]])}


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


ACTION_ROUTES = [
    *(Route(f"/{name}", post, methods=["POST"]) for name in BODIES),
    *(Route(f"/preview/{name}", post, methods=["POST"]) for name in BODIES if name != "seen"),
]
