"""Access control for the web server. It can start processes, so all but `/healthz` needs the token."""

from __future__ import annotations

import hmac
import re
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SECURITY_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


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
    why = (
        "Open the link that `supervisor ui` printed, which holds the token. It is new each time that starts."
    )
    arrival = (request.headers.get("sec-fetch-site"), request.headers.get("sec-fetch-dest"))
    if (
        request.method == "GET"
        and arrival == ("cross-site", "document")
        and not request.url.path.startswith("/api/")
    ):
        # A browser withholds our cookie from a link on another site, but not from this page's own reload.
        return HTMLResponse('<!doctype html><meta http-equiv="refresh" content="0">')
    return _refuse(request, 401, why)


def _refuse(request: Request, status: int, why: str) -> Response:
    if re.match(r"(/in/[^/]*)?/api/", request.scope["path"]):
        return JSONResponse({"error": why, "hint": ""}, status)
    return PlainTextResponse(why, status)
