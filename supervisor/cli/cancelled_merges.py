"""Tells the user of the queued merges that their command has cancelled."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from supervisor.cli.terminal import warn
from supervisor.project.project import Project


@contextmanager
def reported(project: Project) -> Iterator[None]:
    """Warn of each merge that the enclosed code cancels, and say how to ask for it again."""
    first_event = project.store.last_event()
    yield
    for event in project.store.events(first_event):
        if event.task and (event.kind, event.actor) == ("cancelled", project.actor):
            warn(f"{event.task}: {event.text}. `supervisor merge` queues it again.")
