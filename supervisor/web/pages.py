"""The HTML pages about many tasks. Each is rendered whole, and the browser applies what changed."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from supervisor.model import ACTIVE, State
from supervisor.spend import totals
from supervisor.store import events
from supervisor.views import digest, digest_text, event_log, listing, overview
from supervisor.web import drawing
from supervisor.web.parameters import project_of, query_moment, query_number, query_states
from supervisor.web.rendering import render

ROWS_PER_PAGE = 50
CARDS_PER_LANE = 30
MAX_TASKS = 300  # in the graph, and in the list of recipients for a message
# The events on the home page. Most others would only repeat a change of state.
LATELY = ("state", "tool", "rejected", "answer", "message")
# The columns of the board, each with the states of its tasks.
LANES = {
    "Up next": [State.DRAFT, State.BLOCKED, State.QUEUED],
    "In progress": [State.STARTING, State.WORKING, State.CHECKING],
    "Needs you": [State.WAITING, State.FAILED, State.STOPPED],
    "Done": [State.DONE],
    "Merged": [State.MERGED],
}


def inbox_page(request: Request) -> Response:
    """Render the home page: what needs the user, the active tasks and the latest events."""
    project = project_of(request)
    recent = event_log.events(project, events.Filter(kinds=LATELY), last=10)
    return render(
        request, "inbox", active=overview.page(project, list(ACTIVE), limit=10), events=list(recent)
    )


def tasks(request: Request) -> Response:
    """Render one page of the task list, filtered by the `q` and `state` parameters."""
    words = request.query_params.get("q", "")
    offset = query_number(request, "offset", 0)
    project, filters = project_of(request), {"q": words, "state": request.query_params.get("state", "")}
    if filters["state"] == "cleaned":
        found = overview.cleaned_page(project, words, limit=ROWS_PER_PAGE, offset=offset)
    else:
        found = overview.page(project, query_states(request), words, limit=ROWS_PER_PAGE, offset=offset)
    return render(
        request,
        "tasks",
        rows=listing.nested(found.tasks),
        total=found.total,
        filters=filters,
        offset=offset,
        size=ROWS_PER_PAGE,
    )


def lanes(request: Request) -> Response:
    """Render the board, which has a column of cards for each group of states."""
    project = project_of(request)
    found = [
        (title, wanted, overview.page(project, wanted, limit=CARDS_PER_LANE))
        for title, wanted in LANES.items()
    ]
    return render(request, "board", lanes=found)


def graph(request: Request) -> Response:
    """Render the dependency graph of the newest tasks."""
    project = project_of(request)
    total = sum(project.store.state_counts().values())
    newest = overview.page(project, limit=MAX_TASKS, offset=max(0, total - MAX_TASKS))
    return render(request, "graph", graph=drawing.graph(newest.tasks), total=total)


def spend(request: Request) -> Response:
    """Render the costs over time, and by model, role and task."""
    project = project_of(request)
    tables = {by: totals.report(project, by) for by in ("model", "role", "task")}
    return render(
        request,
        "spend",
        reports=tables,
        series=totals.over_time(project),
        notice=totals.NOTIONAL if totals.is_notional(project) else "",
    )


def messages(request: Request) -> Response:
    """Render the latest messages, and a form for sending one."""
    project = project_of(request)
    said = list(event_log.events(project, events.Filter(kinds=("message",)), last=100))
    return render(request, "messages", said=said, tasks=overview.page(project, limit=MAX_TASKS).tasks)


def report(request: Request) -> Response:
    """Render the report. The page keeps itself up to date, so only its button counts as a look."""
    found = digest.build(project_of(request), query_moment(request))
    since = request.query_params.get("since", "")
    return render(request, "report", report=found, headline=digest_text.headline(found), since=since)


_PAGES = {
    "": inbox_page,
    "report": report,
    "tasks": tasks,
    "board": lanes,
    "graph": graph,
    "spend": spend,
    "messages": messages,
}
ROUTES = [Route(f"/{path}", page) for path, page in _PAGES.items()]
