"""The routes under `/api/`: JSON to read, and a stream that announces changes."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import AsyncIterator
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from supervisor.api import board, history, status
from supervisor.web import places
from supervisor.web.parameters import project_of, query_moment, query_number, query_states, task_name

MAX_PAGE = 1000  # rows
POLL = 0.2  # seconds between looks for a change
HEARTBEAT = 3.0  # the longest that the stream stays silent, in seconds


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
    found = board.page(
        project, query_states(request), request.query_params.get("q", ""), limit=limit, offset=offset
    )
    return _paged("tasks", [status.describe(task) for task in found.tasks], found.total, offset)


def task(request: Request) -> Response:
    """Answer `GET /api/tasks/NAME` with the details of one task."""
    return AsciiJSONResponse(places.of(request).api.show(task_name(request)))


def events(request: Request) -> Response:
    """Answer `GET /api/events` with a page of the events that follow the id in the `after` parameter."""
    query = request.query_params
    _, limit = _offset_and_limit(request)
    kinds = tuple(kind for kind in query.get("kind", "").split(",") if kind)
    wanted = history.Filter(query.get("task"), kinds)
    # One more than the limit tells whether there is a next page.
    found = history.page(project_of(request), wanted, query_number(request, "after", 0), limit + 1)
    shown = found[:limit]
    next_after = shown[-1].id if len(found) > limit else None
    return AsciiJSONResponse({"events": [vars(event) for event in shown], "next": next_after})


def inbox(request: Request) -> Response:
    """Answer `GET /api/inbox` with a page of the items that need the human."""
    items = places.of(request).api.inbox()
    offset, limit = _offset_and_limit(request)
    return _paged("items", items[offset : offset + limit], len(items), offset)


def costs(request: Request) -> Response:
    """Answer `GET /api/costs` with the total spend, and a page of rows grouped by the `by` parameter."""
    report = places.of(request).api.costs(request.query_params.get("by", "task"))
    offset, limit = _offset_and_limit(request)
    rows = report.pop("rows")
    return _paged("rows", rows[offset : offset + limit], len(rows), offset, **report)


def report(request: Request) -> Response:
    """Answer `GET /api/report` with what has happened since the `since` parameter, or the last look."""
    return AsciiJSONResponse(places.of(request).api.report(query_moment(request)))


async def stream(request: Request) -> Response:
    """Answer `GET /api/stream` with server-sent events: `change` after a change, or else a regular `tick`.

    The first event is always `change`, so that a client that was disconnected catches up.
    """

    async def changes() -> AsyncIterator[str]:
        watcher = board.Watcher(project_of(request))
        last_sent = 0.0
        yield "retry: 1000\n\n"
        while not request.app.state.server.should_exit:
            changed = await run_in_threadpool(watcher.changed)
            if changed or time.monotonic() - last_sent > HEARTBEAT:
                last_sent = time.monotonic()
                yield f"data: {'change' if changed else 'tick'}\n\n"
            await asyncio.sleep(POLL)

    return StreamingResponse(changes(), media_type="text/event-stream")


ROUTES = [
    *(Route(f"/{route.__name__}", route) for route in (tasks, events, inbox, costs, report, stream)),
    Route("/tasks/{name:path}", task),
]
