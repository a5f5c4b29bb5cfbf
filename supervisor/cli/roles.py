"""`supervisor roles` and `supervisor pipelines`."""

from collections.abc import Sequence

import click

from supervisor.cli import options
from supervisor.cli.terminal import aligned, print_json, say
from supervisor.project.project import Project
from supervisor.views import overview


@click.command()
@options.with_project
@options.as_json
def roles(project: Project, as_json: bool) -> None:
    """List the roles that `role`, `review` and `delegate` can name."""
    _show("roles", overview.roles(project), as_json)


@click.command()
@options.with_project
@options.as_json
def pipelines(project: Project, as_json: bool) -> None:
    """List the pipelines that `--pipeline` can start."""
    _show("pipelines", overview.pipelines(project), as_json)


def _show(key: str, entries: Sequence[overview.LibraryEntry], as_json: bool) -> None:
    if as_json:
        print_json({key: [vars(entry) for entry in entries]})
        return
    rows = aligned([[entry.name, _notes(entry)] for entry in entries])
    for cells, entry in zip(rows, entries, strict=True):
        say("".join(cells) + entry.summary)


def _notes(entry: overview.LibraryEntry) -> str:
    applies = {"yours": entry.is_projects_own, "read-only": entry.read_only}
    return ", ".join(note for note in applies if applies[note])
