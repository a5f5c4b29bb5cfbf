"""The pages. Each is drawn whole on the server, and the browser applies the difference."""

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
from supervisor.api import board, costs, details, diffs, history, status, talking
from supervisor.model import ACTIVE, State
from supervisor.web import drawing
from supervisor.web.data import named, number, project_of, states

FOLDER = Path(__file__).parent
ROWS, CARDS, NODES = 50, 30, 300
LANES = {
    "Up next": [State.DRAFT, State.BLOCKED, State.QUEUED],
    "In progress": [State.STARTING, State.WORKING, State.CHECKING],
    "Needs you": [State.WAITING, State.FAILED, State.STOPPED],
    "Done": [State.DONE],
    "Merged": [State.MERGED],
}
# With no HTML, and no image, which would be a request that an agent chose.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")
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
    project = project_of(request)
    common = {
        "page": page,
        "repository": project.root.name,
        "inbox": talking.inbox(project),
        "counts": board.counts(project),
        "spent": costs.spent(project),
        "default_model": board.default_model(project),
    }
    return HTMLResponse(_TEMPLATES.get_template(f"{page}.html").render(common | values), code)


def inbox(request: Request) -> Response:
    project = project_of(request)
    recent = history.events(project, history.Filter(), last=10)
    return render(request, "inbox", active=board.page(project, list(ACTIVE), limit=10), events=list(recent))


def tasks(request: Request) -> Response:
    words, offset = request.query_params.get("q", ""), number(request, "offset", 0)
    found = board.page(project_of(request), states(request), words, limit=ROWS, offset=offset)
    filters = {"q": words, "state": request.query_params.get("state", "")}
    return render(
        request,
        "tasks",
        rows=status.nested(found.tasks),
        total=found.total,
        filters=filters,
        offset=offset,
        size=ROWS,
    )


def lanes(request: Request) -> Response:
    project = project_of(request)
    found = [(title, wanted, board.page(project, wanted, limit=CARDS)) for title, wanted in LANES.items()]
    return render(request, "board", lanes=found)


def graph(request: Request) -> Response:
    project = project_of(request)
    total = sum(board.counts(project).values())
    newest = board.page(project, limit=NODES, offset=max(0, total - NODES))
    return render(request, "graph", graph=drawing.graph(newest.tasks), total=total)


def spend(request: Request) -> Response:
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
    project = project_of(request)
    said = list(history.events(project, history.Filter(kinds=("message",)), last=100))
    return render(request, "messages", said=said, tasks=board.page(project, limit=NODES).tasks)


def task(request: Request) -> Response:
    project, name = project_of(request), named(request)
    return render(
        request, "task", task=details.detail(project, name), stored=project.store.named(name),
        diff=diffs.readable_diff(project, name),
        events=list(history.events(project, history.Filter(name), last=60)),
    )  # fmt: skip


_PAGES = {"": inbox, "tasks": tasks, "board": lanes, "graph": graph, "spend": spend, "messages": messages}
ROUTES = [*(Route(f"/{path}", page) for path, page in _PAGES.items()), Route("/task/{name:path}", task)]
