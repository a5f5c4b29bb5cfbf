"""A task's page, and the parts of it that the browser fetches only when they come into view."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from supervisor.api import details, diffs, history, offers, outputs, patches, report
from supervisor.api.patches import Hunk
from supervisor.api.project import Project
from supervisor.errors import SupervisorError, explained
from supervisor.model import Task
from supervisor.web import highlighting
from supervisor.web.parameters import project_of, query_number, task_name
from supervisor.web.rendering import render, render_part

LINES_PER_PART = 2000


def page(request: Request) -> Response:
    """Render one task's page: its account, its conversation, its runs and the list of its changed files."""
    project = project_of(request)
    name = task_name(request)
    described = details.detail(project, name)
    task = project.store.named(name)
    since_feedback = _since_feedback(request, project, task)
    try:
        comparison = diffs.comparison(project, task, since_feedback=since_feedback)
        files, no_files = comparison.files() if comparison else [], ""
    except SupervisorError as error:
        files, no_files = [], explained(error)
    return render(
        request,
        "task",
        task=described,
        stored=task,
        offered=offers.for_task(project, task),
        ready=report.ready_around(project, task),
        verdicts=report.verdicts(project, task),
        failed_run=outputs.failed_run(project.store.runs(task)),
        files=files,
        no_files=no_files,
        has_feedback=diffs.has_feedback(project, task),
        since_feedback=since_feedback,
        events=list(history.events(project, history.Filter(name), last=60)),
    )


def _since_feedback(request: Request, project: Project, task: Task) -> bool:
    return request.query_params.get("since") == "feedback" and diffs.has_feedback(project, task)


def file(request: Request) -> Response:
    """Render the changed lines of the file `path`, from the line of its patch that `from` gives."""
    project, query = project_of(request), request.query_params
    task, start = project.store.named(task_name(request)), query_number(request, "from", 0)
    # The template has encoded these twice, as a name that is not UTF-8 would not survive the query's parser.
    path, old_path = (unquote(query.get(key, ""), errors="surrogateescape") for key in ("path", "old"))
    if not path or "\0" in path + old_path:
        raise SupervisorError("`path` must name a file.")
    since_feedback = _since_feedback(request, project, task)
    comparison = diffs.comparison(project, task, since_feedback=since_feedback)
    hunks = patches.hunks(comparison, path, old_path or path) if comparison else []
    total, end = sum(len(hunk.lines) for hunk in hunks), start + LINES_PER_PART
    shown = [(hunk.header, highlighting.coloured(path, hunk.lines)) for hunk in _slice(hunks, start, end)]
    rest = request.url.include_query_params(**{"from": end})
    return render_part("file", hunks=shown, left=max(0, total - end), rest=f"{rest.path}?{rest.query}")


def _slice(hunks: Sequence[Hunk], start: int, end: int) -> list[Hunk]:
    """Return the hunks with only their lines from `start` to before `end`, counted through all of them."""
    found, position = [], 0
    for hunk in hunks:
        if lines := hunk.lines[max(0, start - position) : max(0, end - position)]:
            found.append(replace(hunk, lines=lines, header=hunk.header if position >= start else ""))
        position += len(hunk.lines)
    return found


def output(request: Request) -> Response:
    """Render all that one run has printed."""
    project = project_of(request)
    return render_part(
        "output", output=outputs.of(project, outputs.find_run(project, query_number(request, "run", 0)))
    )


def screen(request: Request) -> Response:
    """Render what a task's window shows now."""
    store = project_of(request).store
    return render_part("screen", screen=outputs.screen(store, store.runs(store.named(task_name(request)))))


ROUTES = [
    Route("/task/{name:path}", page),
    Route("/part/file/{name:path}", file),
    Route("/part/output", output),
    Route("/part/screen/{name:path}", screen),
]
