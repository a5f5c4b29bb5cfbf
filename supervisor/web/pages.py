"""The HTML pages. The server renders each one whole, and a script in the browser applies what changed."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from supervisor import text, theme
from supervisor.api import board, costs, details, diffs, history, inbox, merging, status
from supervisor.model import ACTIVE, State
from supervisor.web import drawing
from supervisor.web.data import project_of, query_number, query_states, task_name

FOLDER = Path(__file__).parent
ROWS_PER_PAGE = 50
CARDS_PER_LANE = 30
MAX_TASKS = 300  # in the graph, and in the list of recipients for a message
# The columns of the board, each with the states of its tasks.
LANES = {
    "Up next": [State.DRAFT, State.BLOCKED, State.QUEUED],
    "In progress": [State.STARTING, State.WORKING, State.CHECKING],
    "Needs you": [State.WAITING, State.FAILED, State.STOPPED],
    "Done": [State.DONE],
    "Merged": [State.MERGED],
}
# Agents write this Markdown, so HTML is off. So are images: the browser would fetch a URL of their choice.
# So are link definitions, whose text would not be shown.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable(["image", "reference"])
_TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER / "templates"), autoescape=True, undefined=StrictUndefined,
    trim_blocks=True, lstrip_blocks=True, auto_reload=False,
    finalize=lambda value: text.visible(value) if type(value) is str else value,
)  # fmt: skip
_TEMPLATES.globals |= {"SYMBOLS": theme.SYMBOLS, "COLOURS": theme.COLOURS, "drawing": drawing}
_TEMPLATES.filters |= {
    "markdown": lambda source: Markup(_MARKDOWN.render(text.visible(source))),
    "age": lambda at: text.duration(time.time() - at),
    "clock": lambda at: time.strftime("%b %d %H:%M:%S", time.localtime(at)),
    "link": lambda name: f"/task/{quote(name)}",
    "duration": text.duration,
    "dollars": text.dollars,
    "line": text.one_line,
    "cost": status.cost_of,
    "diff_colour": theme.diff_colour,
}


def render(request: Request, page: str, code: int = 200, **values: Any) -> Response:
    """Render the template named `page` with these values, plus those that every page's frame needs."""
    project = project_of(request)
    common = {
        "page": page,
        "repository": project.root.name,
        "inbox": inbox.entries(project),
        "counts": board.counts(project),
        "spent": costs.spent(project),
        "merge_question": lambda name: merging.confirmation(project, project.store.named(name)),
        "default_model": board.default_model(project),
    }
    return HTMLResponse(_TEMPLATES.get_template(f"{page}.html").render(common | values), code)


def inbox_page(request: Request) -> Response:
    """Render the home page: what needs the human, the active tasks and the latest events."""
    project = project_of(request)
    recent = history.events(project, history.Filter(), last=10)
    return render(request, "inbox", active=board.page(project, list(ACTIVE), limit=10), events=list(recent))


def tasks(request: Request) -> Response:
    """Render one page of the task list, filtered by the `q` and `state` parameters."""
    words = request.query_params.get("q", "")
    offset = query_number(request, "offset", 0)
    found = board.page(project_of(request), query_states(request), words, limit=ROWS_PER_PAGE, offset=offset)
    filters = {"q": words, "state": request.query_params.get("state", "")}
    return render(
        request,
        "tasks",
        rows=status.nested(found.tasks),
        total=found.total,
        filters=filters,
        offset=offset,
        size=ROWS_PER_PAGE,
    )


def lanes(request: Request) -> Response:
    """Render the board, which has a column of cards for each group of states."""
    project = project_of(request)
    found = [
        (title, wanted, board.page(project, wanted, limit=CARDS_PER_LANE)) for title, wanted in LANES.items()
    ]
    return render(request, "board", lanes=found)


def graph(request: Request) -> Response:
    """Render the dependency graph of the newest tasks."""
    project = project_of(request)
    total = sum(board.counts(project).values())
    newest = board.page(project, limit=MAX_TASKS, offset=max(0, total - MAX_TASKS))
    return render(request, "graph", graph=drawing.graph(newest.tasks), total=total)


def spend(request: Request) -> Response:
    """Render the costs over time, and by model, role and task."""
    project = project_of(request)
    reports = {by: costs.report(project, by) for by in ("model", "role", "task")}
    return render(
        request,
        "spend",
        reports=reports,
        series=costs.over_time(project),
        notional=costs.is_notional(project),
    )


def messages(request: Request) -> Response:
    """Render the latest messages, and a form for sending one."""
    project = project_of(request)
    said = list(history.events(project, history.Filter(kinds=("message",)), last=100))
    return render(request, "messages", said=said, tasks=board.page(project, limit=MAX_TASKS).tasks)


def task(request: Request) -> Response:
    """Render one task's page, with its details, diff and latest events."""
    project = project_of(request)
    name = task_name(request)
    return render(
        request, "task", task=details.detail(project, name), stored=project.store.named(name),
        diff=diffs.readable_diff(project, name),
        events=list(history.events(project, history.Filter(name), last=60)),
    )  # fmt: skip


_PAGES = {
    "": inbox_page,
    "tasks": tasks,
    "board": lanes,
    "graph": graph,
    "spend": spend,
    "messages": messages,
}
ROUTES = [*(Route(f"/{path}", page) for path, page in _PAGES.items()), Route("/task/{name:path}", task)]
