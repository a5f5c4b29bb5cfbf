"""Reads what a request names in its path and its query, for the JSON routes and the HTML pages alike.

One server shows several repositories. Its own is at `/`, and any other below `/in/KEY`.
"""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request

from supervisor.api import Supervisor, SupervisorError
from supervisor.errors import explained
from supervisor.model import Task, checksum
from supervisor.project import lookup
from supervisor.project.project import EXPECTED_ERRORS, Project, open_project
from supervisor.views import event_log, listing


def project_of(request: Request) -> Project:
    return place_of(request).project


def query_number(request: Request, name: str, default: int, most: int = 10**15, least: int = 0) -> int:
    """Return the query parameter `name` as a whole number. Raises unless it is from `least` to `most`."""
    text = request.query_params.get(name) or str(default)
    if not (text.isdecimal() and len(text) < 17 and least <= int(text) <= most):
        raise SupervisorError(f"`{name}` must be a whole number from {least} to {most}.")
    return int(text)


def query_states(request: Request) -> list[str]:
    """Return the task states in the comma-separated `state` parameter. Raises for an unknown one."""
    return listing.parse_states(request.query_params.get("state", ""))


def query_moment(request: Request) -> float | None:
    """Return the time in the `since` parameter, which is written as for `--since`."""
    return event_log.moment("`since`", request.query_params.get("since") or None)


def task_of(request: Request) -> Task:
    """Return the task that is named in the request's path. Raises a 404 if there is no such task."""
    try:
        return project_of(request).store.named(request.path_params["name"])
    except SupervisorError as error:
        raise HTTPException(404, explained(error)) from None


@dataclass
class Place:
    """One repository that the server shows."""

    prefix: str  # the start of its URLs' paths
    api: Supervisor
    _project: Project

    @property
    def project(self) -> Project:
        """Its project, reopened in case its store has been created since the last request."""
        self._project = self._project.reopened()
        return self._project


class Places:
    """All the repositories that the server shows. Each is opened once."""

    def __init__(self, own: Project) -> None:
        self.own = Place("", Supervisor(own.root), own)
        self._others: dict[Path, Place] = {}

    def all(self) -> list[Place]:
        """Return the server's own repository, and then each other one in which the user has tasks."""
        others = [root for root in lookup.repositories() if root != self.own.project.root]
        for root in (root for root in others if root not in self._others):
            with suppress(*EXPECTED_ERRORS):  # `status --all` says what is wrong with it
                if (project := open_project(root)).store.on_disk and project.root == root:
                    self._others[root] = Place(f"/in/{checksum(ascii(root))}", Supervisor(root), project)
        return [self.own, *(self._others[root] for root in others if root in self._others)]


def place_of(request: Request) -> Place:
    """Return the repository that a request is for. Raises a 404 if there is no such repository."""
    places: Places = request.app.state.places
    if "place" not in request.path_params:
        return places.own
    for place in places.all():
        if place.prefix == f"/in/{request.path_params['place']}":
            return place
    raise HTTPException(404, "There is no such repository.")
