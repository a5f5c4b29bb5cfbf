"""Gives the lines of a patch their syntax colours."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pygments import token
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_for_filename
from pygments.util import ClassNotFound

from supervisor.api.patches import Line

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


def coloured(path: str, lines: Sequence[Line]) -> Iterator[tuple[Line, list[Piece]]]:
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
