"""Builds the web application from its routes, and serves it on 127.0.0.1.

It can start processes, so all but `/healthz` needs the token.
"""

import hmac
import re
import secrets
import socket
import zlib
from collections.abc import Callable
from dataclasses import dataclass

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from supervisor.api import SupervisorError
from supervisor.project.project import EXPECTED_ERRORS, Project
from supervisor.store import facts
from supervisor.views import available_actions
from supervisor.web import json_routes, pages, parameters, rendering, task_page

SECURITY_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


def application(project: Project) -> Starlette:
    """Return the application with all its routes. `serve` puts the access control around it."""
    routes = [
        Mount("/api", routes=[*json_routes.READ_ROUTES, *json_routes.ACTION_ROUTES]),
        *pages.ROUTES,
        *task_page.ROUTES,
    ]
    app = Starlette(
        routes=[
            Route("/healthz", lambda _: JSONResponse({"ok": True})),
            Mount("/static", StaticFiles(directory=rendering.FOLDER / "static")),
            Mount("/in/{place}", routes=routes),
            *routes,
        ],
        exception_handlers=dict.fromkeys((HTTPException, *EXPECTED_ERRORS), _error_response),
    )
    app.state.places = parameters.Places(project)
    return app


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
    app = application(project)
    # No access log, because the first request's URL contains the token.
    config = uvicorn.Config(
        AccessControl(app, token, f"supervisor-{port}"), log_level="error", access_log=False, lifespan="off",
        ws="none", proxy_headers=False,
    )  # fmt: skip
    server = uvicorn.Server(config)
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
    problem = {"error": text, "hint": available_actions.without_flags(getattr(error, "hint", ""))}
    path = re.sub(r"^/in/[^/]*", "", request.url.path)
    prefix = request.url.path.removesuffix(path)
    is_known = any(place.prefix == prefix for place in request.app.state.places.all())
    if path.startswith("/api/") or status == 503 or not is_known:
        return json_routes.AsciiJSONResponse(problem, status)
    if path.startswith("/part/"):
        return rendering.render_part("problem", status, **problem)
    return rendering.render(request, "problem", status, **problem)


@dataclass(frozen=True)
class AccessControl:
    """ASGI middleware that checks each request's host, origin and token, and adds security headers."""

    app: ASGIApp
    token: str
    cookie: str  # the cookie's name, which includes the port because all ports of a host share their cookies

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SECURITY_HEADERS)
            await send(message)

        handler = self._intercept(Request(scope)) or self.app
        await handler(scope, receive, with_headers)

    def _intercept(self, request: Request) -> Response | None:
        """Return a refusal or the login redirect, or None to let the request through to the app."""
        host = request.headers.get("host", "")
        origin = request.headers.get("origin")
        # Any port is accepted, because a tunnel may use a different one from ours.
        if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", host):
            return _refuse(request, 403, "This server answers only to 127.0.0.1 and localhost.")
        if origin not in (None, f"http://{host}"):
            return _refuse(request, 403, "Another site may not use this server.")
        if request.url.path == "/healthz":
            return None
        if request.method == "GET" and self._is_token(request.query_params.get("token", "")):
            # Move the token from the link into a cookie.
            response = RedirectResponse("/", 303)
            response.set_cookie(self.cookie, self.token, httponly=True, samesite="strict")
            return response
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and self._is_token(given):
            return None
        if not self._is_token(request.cookies.get(self.cookie, "")):
            return _ask_for_token(request)
        if request.method not in ("GET", "HEAD") and origin is None:
            return _refuse(request, 403, "An action needs an Origin, or the token as a bearer.")
        return None

    def _is_token(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(errors="replace"), self.token.encode())


def _ask_for_token(request: Request) -> Response:
    arrival = (request.headers.get("sec-fetch-site"), request.headers.get("sec-fetch-dest"))
    is_page = request.method == "GET" and not request.url.path.startswith("/api/")
    if is_page and arrival == ("cross-site", "document"):
        # A browser withholds our cookie from a link on another site, but not from this page's own reload.
        return HTMLResponse('<!doctype html><meta http-equiv="refresh" content="0">')
    why = "Open the link that `supervisor ui` printed, which holds the token."
    return _refuse(request, 401, f"{why} It is new each time that starts.")


def _refuse(request: Request, status: int, why: str) -> Response:
    if re.match(r"(/in/[^/]*)?/api/", request.scope["path"]):
        return JSONResponse({"error": why, "hint": ""}, status)
    return PlainTextResponse(why, status)
