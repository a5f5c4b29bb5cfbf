"""Fills in the HTML templates. Every value is escaped, and its control characters are spelled out."""

from __future__ import annotations

import shlex
import time
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from supervisor import text, theme
from supervisor.api import board, conversation, costs, inbox, offers, patches
from supervisor.api.project import Project
from supervisor.model import checksum
from supervisor.web import drawing, markdown
from supervisor.web.data import project_of

FOLDER = Path(__file__).parent
_TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER / "templates"), autoescape=True, undefined=StrictUndefined,
    trim_blocks=True, lstrip_blocks=True, auto_reload=False,
    finalize=lambda value: text.visible(value) if type(value) is str else value,
)  # fmt: skip
_TEMPLATES.globals |= {
    "SYMBOLS": theme.SYMBOLS,
    "COLOURS": theme.COLOURS,
    "OFFERS": offers.OFFERS,
    "drawing": drawing,
    "author_of": conversation.author_of,
}
_TEMPLATES.filters |= {
    "markdown": markdown.render,
    "age": lambda at: text.duration(time.time() - at),
    "clock": lambda at: time.strftime("%b %d %H:%M:%S", time.localtime(at)),
    "link": lambda name: f"/task/{quote(name, safe='')}",
    "checksum": lambda value: checksum(ascii(value)),
    "encoded_twice": lambda path: quote(quote(path, errors="surrogateescape")),
    "duration": text.duration,
    "dollars": text.dollars,
    "amount": costs.amount,
    "count_of": text.count,
    "line": text.one_line,
    "cost": costs.of_task,
    "notes": patches.notes,
    "why_folded": patches.why_folded,
    "shell_word": shlex.quote,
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
        "form_of": partial(_form_of, project),
        "partly_unknown": costs.partly_unknown(project),
        "default_model": board.default_model(project),
    }
    return HTMLResponse(_TEMPLATES.get_template(f"{page}.html").render(common | values), code)


def render_part(part: str, code: int = 200, **values: Any) -> Response:
    """Render a part of a page, which the browser puts in its place."""
    return HTMLResponse(_TEMPLATES.get_template(f"lazy/{part}.html").render(values), code)


def _form_of(project: Project, offer: str, name: str) -> dict[str, Any]:
    """Return what the form of an offer has to ask about a task."""
    task = project.store.named(name)
    return {
        "confirm": offers.confirmation(project, task, offer),
        "needs_target": offer == "merge" and offers.needs_target(project, task),
    }
