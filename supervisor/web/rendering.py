"""Fills in the HTML templates. Every value is escaped, and its control characters are spelled out.

That includes an agent's Markdown, which must lose none of its text, as users approve plans by what they see.
Only structure is formatted: headings, lists, quotes, code, tables and bold words. Whatever could be part of a
path, a pattern or a command stays as it is written. So do links and images, which would hide or fetch a URL.
"""

import re
import shlex
import time
from collections.abc import Sequence
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from supervisor import text, theme
from supervisor.inbox import answers
from supervisor.model import checksum
from supervisor.project.project import EXPECTED_ERRORS
from supervisor.spend import totals
from supervisor.views import available_actions, details, overview, patches
from supervisor.web import drawing
from supervisor.web.parameters import Place, place_of

# Bold that stands between words, unlike the stars in `src/**/*.py` or `2**8`.
_BOLD = re.compile(r"(?<![^\s(])\*\*(?=[\w`])([^*\n]{1,300}?)(?<=[^\s/])\*\*(?=[.,:;!?)]*(?:\s|$))")
_WORD = re.compile(r"[^\W_]+")

FOLDER = Path(__file__).parent
# The `Place.prefix` of the repository that is being rendered, here because macros see no page's variables.
_PREFIX = ContextVar("prefix", default="")
_TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER / "templates"), autoescape=True, undefined=StrictUndefined,
    trim_blocks=True, lstrip_blocks=True, auto_reload=False,
    finalize=lambda value: text.visible(value) if type(value) is str else value,
)  # fmt: skip


def _bold(state: StateInline, silent: bool) -> bool:
    found = _BOLD.match(state.src, state.pos, state.posMax)
    if not found or found[1].count("`") % 2:
        return False
    if not silent:
        end = state.posMax
        state.push("strong_open", "strong", 1)
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
        state.push("strong_close", "strong", -1)
        state.posMax = end
    state.pos = found.end()
    return True


def _list_item(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Keep an item's own number or sign, as `+` and `-` may mean added and removed."""
    token = tokens[index]
    return str(Markup('<li data-marker="{}">').format(token.info + token.markup.replace("*", "•")))


def _fence(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Keep the words after the opening fence."""
    token = tokens[index]
    label = Markup('<small class="quiet">{}</small>\n').format(token.info) if token.info.strip() else ""
    return str(Markup("<pre>{}{}</pre>").format(label, token.content))


_PARSER = MarkdownIt("zero", {"breaks": True, "maxNesting": 20}).enable(
    ["heading", "list", "blockquote", "fence", "code", "table", "hr", "backticks", "newline"]
)
_PARSER.inline.ruler.push("bold", _bold)
_PARSER.add_render_rule("list_item_open", _list_item)
_PARSER.add_render_rule("fence", _fence)


def render_markdown(source: str) -> Markup:
    """Return a text's HTML. It is not formatted if that would drop a word, as a table's extra cell."""
    shown = text.visible(source.replace("\r\n", "\n"))
    tokens = _PARSER.parse(shown)
    kept = " ".join(f"{token.info} {token.content}" for token in tokens)
    if _WORD.findall(kept) != _WORD.findall(shown):
        return Markup("<pre>{}</pre>").format(shown)
    return Markup(_PARSER.renderer.render(tokens, _PARSER.options, {}))


_TEMPLATES.globals |= {
    "SYMBOLS": theme.SYMBOLS,
    "COLOURS": theme.COLOURS,
    "overlap_looks": theme.overlap_looks,
    "OFFERS": available_actions.OFFERS,
    "drawing": drawing,
    "prefix": _PREFIX.get,
    "author_of": details.author_of,
}
_TEMPLATES.filters |= {
    "markdown": render_markdown,
    "age": lambda at: text.duration(time.time() - at),
    "clock": lambda at: time.strftime("%b %d %H:%M:%S", time.localtime(at)),
    "link": lambda name: f"{_PREFIX.get()}/task/{quote(name, safe='')}",
    "checksum": lambda value: checksum(ascii(value)),
    "encoded_twice": lambda path: quote(quote(path, errors="surrogateescape")),
    "duration": text.duration,
    "dollars": text.dollars,
    "amount": totals.amount,
    "count_of": text.count,
    "line": text.one_line,
    "cost": totals.of_task,
    "notes": patches.notes,
    "why_folded": patches.why_folded,
    "shell_word": shlex.quote,
}


def render(request: Request, page: str, code: int = 200, **values: Any) -> Response:
    """Render the template named `page` with these values, plus those that every page's frame needs."""
    place = place_of(request)
    project, everywhere = place.project, request.app.state.places.all()
    elsewhere = [(other, items) for other in everywhere if other is not place and (items := _items(other))]
    common = {
        "page": page,
        "repository": project.root.name,
        "places": everywhere,
        "inbox": answers.entries(project),
        "elsewhere": elsewhere,
        "items_of": _items_of,
        "counts": project.store.state_counts(),
        "spent": totals.spent(project),
        "partly_unknown": totals.partly_unknown(project),
        "default_model": overview.default_model(project),
        "pipelines": overview.pipelines(project),
    }
    return HTMLResponse(_fill(place, f"{page}.html", common | values), code)


def _items(place: Place) -> list[answers.InboxEntry]:
    """Return another repository's inbox. Its trouble must not take this page down."""
    try:
        return answers.entries(place.project, anywhere=True)
    except EXPECTED_ERRORS:
        return []


def _items_of(place: Place, items: list[answers.InboxEntry]) -> Markup:
    """Render inbox items whose links and buttons lead to their own repository."""
    return Markup(_fill(place, "items.html", {"items": items}))


def _fill(place: Place, name: str, values: dict[str, Any]) -> str:
    """Render a template whose links and merge buttons are those of one repository."""
    merge_form = partial(available_actions.merge_form, place.project)
    before = _PREFIX.set(place.prefix)
    try:
        return _TEMPLATES.get_template(name).render(values, merge_form=merge_form)
    finally:
        _PREFIX.reset(before)


def render_part(part: str, code: int = 200, **values: Any) -> Response:
    """Render a part of a page, which the browser puts in its place."""
    return HTMLResponse(_TEMPLATES.get_template(f"lazy/{part}.html").render(values), code)
