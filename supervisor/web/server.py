"""Builds the web application from its routes, and serves it on 127.0.0.1."""

from __future__ import annotations

import re
import secrets
import socket
import zlib
from collections.abc import Callable

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from supervisor.api import SupervisorError, offers
from supervisor.api.project import EXPECTED_ERRORS, Project
from supervisor.store import facts
from supervisor.web import actions, data, pages, places, rendering, review
from supervisor.web.access import AccessControl


def serve(project: Project, port: int | None, announce: Callable[[str], None]) -> None:
    """Serve the web UI until interrupted. Port 0 means any free port, and None the usual one.

    `announce` is called once with the link to open, which contains a new secret token.
    """
    listener = _listen_as_usual(project) if port is None else _listen(port)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
    token = secrets.token_urlsafe(32)
    port = listener.getsockname()[1]
    if project.store.on_disk:
        facts.UI_PORT.write(project.store, port)
    routes = [Mount("/api", routes=[*data.ROUTES, *actions.ROUTES]), *pages.ROUTES, *review.ROUTES]
    app = Starlette(
        routes=[
            Route("/healthz", lambda _: JSONResponse({"ok": True})),
            Mount("/static", StaticFiles(directory=rendering.FOLDER / "static")),
            Mount("/in/{place}", routes=routes),
            *routes,
        ],
        exception_handlers=dict.fromkeys((HTTPException, *EXPECTED_ERRORS), _error_response),
    )
    # No access log, because the first request's URL contains the token.
    config = uvicorn.Config(
        AccessControl(app, token, f"supervisor-{port}"), log_level="error", access_log=False, lifespan="off",
        ws="none", proxy_headers=False,
    )  # fmt: skip
    server = uvicorn.Server(config)
    app.state.places = places.Places(project)
    app.state.server = server
    announce(f"http://127.0.0.1:{port}/?token={token}")
    server.run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise SupervisorError(f"Port {port} cannot be used: {error.strerror}.", "Leave out --port.") from None


def _listen_as_usual(project: Project) -> socket.socket:
    """Listen on this repository's last port, so that open tabs find us again, or else on any free one."""
    # It has to be the same before there is a store to remember it. Tasks' own ports start at 20000.
    first = 18000 + zlib.crc32(bytes(project.root)) % 2000
    try:
        return _listen(facts.UI_PORT.read(project.store) or first)
    except SupervisorError:
        return _listen(0)


def _error_response(request: Request, error: Exception) -> Response:
    """Return an error as JSON for an `/api/` route, and otherwise as a page.

    A failure of the store or the disk is always JSON, because rendering a page needs the store. So is an
    unknown repository.
    """
    if isinstance(error, HTTPException):
        status = error.status_code
        text = error.detail
    else:
        status = 400 if isinstance(error, SupervisorError) else 503
        text = str(error)
    problem = {"error": text, "hint": offers.without_flags(getattr(error, "hint", ""))}
    path = re.sub(r"^/in/[^/]*", "", request.url.path)
    prefix = request.url.path.removesuffix(path)
    is_known = any(place.prefix == prefix for place in request.app.state.places.all())
    if path.startswith("/api/") or status == 503 or not is_known:
        return data.AsciiJSONResponse(problem, status)
    if path.startswith("/part/"):
        return rendering.render_part("problem", status, **problem)
    return rendering.render(request, "problem", status, **problem)
