"""Puts the routes together, and serves them on loopback."""

from __future__ import annotations

import secrets
import socket
import sqlite3
from collections.abc import Callable

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from supervisor.api import Supervisor, SupervisorError
from supervisor.api.project import Project
from supervisor.web import data, pages
from supervisor.web.guard import Guard


def serve(project: Project, port: int, announce: Callable[[str], None]) -> None:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise SupervisorError(f"Port {port} cannot be used: {error.strerror}.", "Leave out --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
    token, port = secrets.token_urlsafe(32), listener.getsockname()[1]
    app = Starlette(
        routes=[
            Route("/healthz", lambda _: JSONResponse({"ok": True})),
            Mount("/api", routes=data.ROUTES),
            Mount("/static", StaticFiles(directory=pages.FOLDER / "static")),
            *pages.ROUTES,
        ],
        exception_handlers=dict.fromkeys((SupervisorError, HTTPException, OSError, sqlite3.Error), _failed),
    )
    # No access log, as the first request holds the token.
    config = uvicorn.Config(
        Guard(app, token, f"supervisor-{port}"), log_level="error", access_log=False, lifespan="off",
        ws="none", proxy_headers=False,
    )  # fmt: skip
    app.state.project, app.state.api = project, Supervisor(project.root)
    app.state.server = server = uvicorn.Server(config)
    announce(f"http://127.0.0.1:{port}/?token={token}")
    server.run([listener])


def _failed(request: Request, error: Exception) -> Response:
    status, text = (400 if isinstance(error, SupervisorError) else 503), str(error)
    if isinstance(error, HTTPException):
        status, text = error.status_code, error.detail
    problem = {"error": text, "hint": getattr(error, "hint", "")}
    if request.url.path.startswith("/api/") or status == 503:
        return data.Json(problem, status)
    return pages.render(request, "problem", status, **problem)
