"""Reads what a request names in its path and its query, for the JSON routes and the HTML pages alike."""

from __future__ import annotations

from starlette.exceptions import HTTPException
from starlette.requests import Request

from supervisor.api import SupervisorError, history, status
from supervisor.api.project import Project
from supervisor.errors import explained
from supervisor.web import places


def project_of(request: Request) -> Project:
    return places.of(request).project


def query_number(request: Request, name: str, default: int, most: int = 10**15, least: int = 0) -> int:
    """Return the query parameter `name` as a whole number. Raises unless it is from `least` to `most`."""
    text = request.query_params.get(name) or str(default)
    if not (text.isdecimal() and len(text) < 17 and least <= int(text) <= most):
        raise SupervisorError(f"`{name}` must be a whole number from {least} to {most}.")
    return int(text)


def query_states(request: Request) -> list[str]:
    """Return the task states in the comma-separated `state` parameter. Raises for an unknown one."""
    return status.parse_states(request.query_params.get("state", ""))


def query_moment(request: Request) -> float | None:
    """Return the time in the `since` parameter, which is written as for `--since`."""
    return history.moment("`since`", request.query_params.get("since") or None)


def task_name(request: Request) -> str:
    """Return the name of the task in the request's path. Raises a 404 if there is no such task."""
    try:
        return project_of(request).store.named(request.path_params["name"]).name
    except SupervisorError as error:
        raise HTTPException(404, explained(error)) from None
