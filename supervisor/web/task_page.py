"""A task's page, with its syntax-coloured patches, and the parts that load as they come into view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from urllib.parse import unquote

from pygments import token
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_for_filename
from pygments.util import ClassNotFound
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from supervisor.errors import SupervisorError, explained
from supervisor.gates import task_diff
from supervisor.model import Task
from supervisor.project.project import Project
from supervisor.store import events
from supervisor.views import available_actions, details, digest, event_log, outputs, patches
from supervisor.web.parameters import project_of, query_number, task_of
from supervisor.web.rendering import render, render_part

LINES_PER_PART = 2000


def page(request: Request) -> Response:
    """Render one task's page: its account, its conversation, its runs and the list of its changed files."""
    project, name = project_of(request), task_of(request).name
    described = details.detail(project, name)
    task = project.store.named(name)
    since_feedback = _since_feedback(request, project, task)
    try:
        comparison = task_diff.comparison(project, task, since_feedback=since_feedback)
        files, no_files = comparison.files() if comparison else [], ""
    except SupervisorError as error:
        files, no_files = [], explained(error)
    return render(
        request,
        "task",
        task=described,
        stored=task,
        offered=available_actions.for_task(project, task),
        ready=digest.ready_around(project, task),
        verdicts=digest.verdicts(project, task),
        failed_run=outputs.failed_run(project.store.runs(task)),
        files=files,
        no_files=no_files,
        has_feedback=task_diff.has_feedback(project, task),
        since_feedback=since_feedback,
        events=list(event_log.events(project, events.Filter(name), last=60)),
    )


def _since_feedback(request: Request, project: Project, task: Task) -> bool:
    return request.query_params.get("since") == "feedback" and task_diff.has_feedback(project, task)


def file(request: Request) -> Response:
    """Render the changed lines of the file `path`, from the line of its patch that `from` gives."""
    project, query = project_of(request), request.query_params
    task, start = task_of(request), query_number(request, "from", 0)
    # The template has encoded these twice, as a name that is not UTF-8 would not survive the query's parser.
    path, old_path = (unquote(query.get(key, ""), errors="surrogateescape") for key in ("path", "old"))
    if not path or "\0" in path + old_path:
        raise SupervisorError("`path` must name a file.")
    since_feedback = _since_feedback(request, project, task)
    comparison = task_diff.comparison(project, task, since_feedback=since_feedback)
    hunks = patches.hunks(comparison, path, old_path or path) if comparison else []
    total, end = sum(len(hunk.lines) for hunk in hunks), start + LINES_PER_PART
    shown = [(hunk.header, _coloured(path, hunk.lines)) for hunk in _slice(hunks, start, end)]
    rest = request.url.include_query_params(**{"from": end})
    return render_part("file", hunks=shown, left=max(0, total - end), rest=f"{rest.path}?{rest.query}")


def _slice(hunks: Sequence[patches.PatchHunk], start: int, end: int) -> list[patches.PatchHunk]:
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
    run = outputs.find_run(project, query_number(request, "run", 0))
    return render_part("output", output=outputs.of(project, run))


def screen(request: Request) -> Response:
    """Render what a task's window shows now."""
    store = project_of(request).store
    return render_part("screen", screen=outputs.screen(store, store.runs(task_of(request))))


ROUTES = [
    Route("/task/{name:path}", page),
    Route("/part/file/{name:path}", file),
    Route("/part/output", output),
    Route("/part/screen/{name:path}", screen),
]

# A piece of a line: the CSS class of its colour, which may be empty, and its text.
Piece = tuple[str, str]

_LONGEST_LINE = 1000  # characters; a lexer may take very long over minified code
_CLASSES = {
    token.Comment: "comment",
    token.String: "string",
    token.Number: "literal",
    token.Keyword: "keyword",
    token.Operator.Word: "keyword",
    token.Name.Tag: "keyword",
    token.Name.Builtin: "literal",
    token.Name.Function: "title",
    token.Name.Class: "title",
    token.Name.Decorator: "title",
    token.Generic.Heading: "title",
    token.Generic.Subheading: "title",
}


def _coloured(
    path: str, lines: Sequence[patches.PatchLine]
) -> Iterator[tuple[patches.PatchLine, list[Piece]]]:
    """Yield each line of a hunk with its pieces. The old and the new text are each read as a whole."""
    lexer = _lexer(path.rpartition("/")[2])
    old = iter(_pieces(lexer, [line.text for line in lines if line.sign != "+"]))
    new = iter(_pieces(lexer, [line.text for line in lines if line.sign != "-"]))
    for line in lines:
        as_old = next(old) if line.sign != "+" else []
        yield line, next(new) if line.sign != "-" else as_old


@lru_cache(maxsize=256)
def _lexer(name: str) -> Lexer | None:
    try:
        return get_lexer_for_filename(name, stripnl=False)
    except ClassNotFound:
        return None


def _pieces(lexer: Lexer | None, texts: Sequence[str]) -> list[list[Piece]]:
    plain = [[("", text)] for text in texts]
    if lexer is None or any(len(text) > _LONGEST_LINE for text in texts):
        return plain
    lines: list[list[Piece]] = [[]]
    for kind, value in lexer.get_tokens("".join(f"{text}\n" for text in texts)):
        # A kind of token is the path from the most general kind down to it.
        name = next((name for known, name in _CLASSES.items() if kind[: len(known)] == known), "")
        first, *rest = value.split("\n")
        lines[-1].append((name, first))
        lines += [[(name, part)] for part in rest]
    # Some lexers drop text that they do not understand.
    is_whole = ["".join(text for _, text in line) for line in lines[:-1]] == list(texts)
    return lines[:-1] if is_whole else plain
