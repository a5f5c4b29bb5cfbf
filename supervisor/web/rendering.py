"""Fills in the HTML templates. Every value is escaped, and its control characters are spelled out."""

from __future__ import annotations

import shlex
import time
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from supervisor import text, theme
from supervisor.api import board, conversation, costs, inbox, library, offers, patches
from supervisor.api.project import EXPECTED_ERRORS, Project
from supervisor.model import checksum
from supervisor.web import drawing, markdown, places
from supervisor.web.places import Place

FOLDER = Path(__file__).parent
# The `Place.prefix` of the repository that is being rendered, here because macros see no page's variables.
_PREFIX = ContextVar("prefix", default="")
_TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER / "templates"), autoescape=True, undefined=StrictUndefined,
    trim_blocks=True, lstrip_blocks=True, auto_reload=False,
    finalize=lambda value: text.visible(value) if type(value) is str else value,
)  # fmt: skip
_TEMPLATES.globals |= {
    "SYMBOLS": theme.SYMBOLS,
    "COLOURS": theme.COLOURS,
    "overlap_looks": theme.overlap_looks,
    "OFFERS": offers.OFFERS,
    "drawing": drawing,
    "prefix": _PREFIX.get,
    "author_of": conversation.author_of,
}
_TEMPLATES.filters |= {
    "markdown": markdown.render,
    "age": lambda at: text.duration(time.time() - at),
    "clock": lambda at: time.strftime("%b %d %H:%M:%S", time.localtime(at)),
    "link": lambda name: f"{_PREFIX.get()}/task/{quote(name, safe='')}",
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
    place = places.of(request)
    project, everywhere = place.project, request.app.state.places.all()
    elsewhere = [(other, items) for other in everywhere if other is not place and (items := _items(other))]
    common = {
        "page": page,
        "repository": project.root.name,
        "places": everywhere,
        "inbox": inbox.entries(project),
        "elsewhere": elsewhere,
        "items_of": _items_of,
        "counts": board.counts(project),
        "spent": costs.spent(project),
        "form_of": partial(_form_of, project),
        "partly_unknown": costs.partly_unknown(project),
        "default_model": board.default_model(project),
        "pipelines": library.pipelines(project),
    }
    return HTMLResponse(_fill(place, f"{page}.html", common | values), code)


def _items(place: Place) -> list[inbox.Entry]:
    """Return another repository's inbox. Its trouble must not take this page down."""
    try:
        return inbox.entries(place.project, anywhere=True)
    except EXPECTED_ERRORS:
        return []


def _items_of(place: Place, items: list[inbox.Entry]) -> Markup:
    """Render inbox items whose links and buttons lead to their own repository."""
    return Markup(_fill(place, "items.html", {"items": items, "form_of": partial(_form_of, place.project)}))


def _fill(place: Place, name: str, values: dict[str, Any]) -> str:
    before = _PREFIX.set(place.prefix)
    try:
        return _TEMPLATES.get_template(name).render(values)
    finally:
        _PREFIX.reset(before)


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
