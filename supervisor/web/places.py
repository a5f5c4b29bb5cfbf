"""The repositories that one server shows. Its own is at `/`, and any other below `/in/KEY`."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request

from supervisor.api import Supervisor, repositories
from supervisor.api.project import EXPECTED_ERRORS, Project, open_project
from supervisor.model import checksum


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
        others = [root for root in repositories.roots() if root != self.own.project.root]
        for root in (root for root in others if root not in self._others):
            with suppress(*EXPECTED_ERRORS):  # `status --all` says what is wrong with it
                if (project := open_project(root)).store.on_disk and project.root == root:
                    self._others[root] = Place(f"/in/{checksum(ascii(root))}", Supervisor(root), project)
        return [self.own, *(self._others[root] for root in others if root in self._others)]


def of(request: Request) -> Place:
    """Return the repository that a request is for. Raises a 404 if there is no such repository."""
    places: Places = request.app.state.places
    if "place" not in request.path_params:
        return places.own
    for place in places.all():
        if place.prefix == f"/in/{request.path_params['place']}":
            return place
    raise HTTPException(404, "There is no such repository.")
