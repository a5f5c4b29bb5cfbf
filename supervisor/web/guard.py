"""Who may talk to the server. It can start processes, so every request but `/healthz` needs the token."""

from __future__ import annotations

import hmac
import re
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    token: str
    cookie: str  # its name has the port, as all ports share their cookies

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await (self._instead(Request(scope)) or self.app)(scope, receive, with_headers)

    def _instead(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # Any port, as a tunnel may have its own.
        if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", host):
            return _refuse(request, 403, "This server answers only to 127.0.0.1 and localhost.")
        if origin not in (None, f"http://{host}"):
            return _refuse(request, 403, "Another site may not use this server.")
        if request.url.path == "/healthz":
            return None
        if request.method == "GET" and self._is_token(request.query_params.get("token", "")):
            response = RedirectResponse("/", 303)
            response.set_cookie(self.cookie, self.token, httponly=True, samesite="strict")
            return response
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and self._is_token(given):
            return None
        if not self._is_token(request.cookies.get(self.cookie, "")):
            return _refuse(request, 401, "Open the link that `supervisor ui` printed, which holds the token.")
        if request.method not in ("GET", "HEAD") and origin is None:
            return _refuse(request, 403, "An action needs an Origin, or the token as a bearer.")
        return None

    def _is_token(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(errors="replace"), self.token.encode())


def _refuse(request: Request, status: int, why: str) -> Response:
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": why, "hint": ""}, status)
    return PlainTextResponse(why, status)
