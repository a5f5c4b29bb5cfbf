"""Renders an agent's Markdown without losing any of its text, as people approve plans by what they see.

Only structure is formatted: headings, lists, quotes, code, tables and bold words. Whatever could be part of a
path, a pattern or a command stays as it is written. So do links and images, which would hide or fetch a URL.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from supervisor.text import visible

# Bold that stands between words, unlike the stars in `src/**/*.py` or `2**8`.
_BOLD = re.compile(r"(?<![^\s(])\*\*(?=[\w`])([^*\n]{1,300}?)(?<=[^\s/])\*\*(?=[.,:;!?)]*(?:\s|$))")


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


def render(source: str) -> Markup:
    """Return a text's HTML. It is not formatted if that would drop a word, as a table's extra cell."""
    text = visible(source.replace("\r\n", "\n"))
    tokens = _PARSER.parse(text)
    kept = " ".join(f"{token.info} {token.content}" for token in tokens)
    if _words(kept) != _words(text):
        return Markup("<pre>{}</pre>").format(escape(text))
    return Markup(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)
