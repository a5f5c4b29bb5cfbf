"""Reads and edits the project's .env. The file belongs to the application, so only our own lines change."""

import io
import os
import re
from collections.abc import Mapping
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import decode, real_path, write_atomically
from supervisor.git import gitignore

NAME = ".env"
_BOM = "\ufeff"
_QUOTED = r"""[ \t]*(?:"[^"]*"|'[^']*')"""
_BARE = r".*?(?=[ \t]+#|\s*$)"

KEY = "ANTHROPIC_API_KEY"
# The variable that holds the user's choice between a subscription and API billing.
CHOICE = "CLAUDE_SUPERVISOR_ANTHROPIC_BILLING_MODE"


def read(root: Path) -> dict[str, str]:
    """Return the variables in the project's .env. Raises if a line that sets our billing cannot be parsed."""
    text = _read_text(root).removeprefix(_BOM)
    if not text:
        return {}
    # Not `dotenv_values`: the bare parser expands no ${...}, and logs nothing about other programs' lines.
    from dotenv.parser import parse_stream

    lines = list(parse_stream(io.StringIO(text)))
    values = {line.key: (line.value or "").strip() for line in lines if line.key}
    # A billing variable that cannot be parsed is an error, as ignoring it would change who pays.
    for found in re.finditer(rf"(?m)^[ \t]*(?:export |set |\$env:)?({KEY}|{CHOICE}) *[=:]", text):
        if found[1] not in values:
            number = text.count("\n", 0, found.end()) + 1
            raise SupervisorError(
                f".env:{number}: {found[1]} cannot be read.",
                f"Write it as {found[1]}=VALUE, and close any quote on or above that line.",
            )
    return values


def obstacle(root: Path) -> str | None:
    """Return the reason why we must not write to .env, or None if we may."""
    path = root / NAME
    target = real_path(path)
    if os.path.lexists(path) and not target.is_file():
        return ".env is not an ordinary file"
    if gitignore.is_tracked(path):
        return ".env is tracked by git"
    if target != path and gitignore.is_tracked(target):
        return f".env links to {target}, which is tracked by git"
    if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
        return ".env is read-only"
    return None


def names(root: Path) -> list[str]:
    """Return the paths of .env in the repository: its own and, if it links to a file there, that file's."""
    path = root / NAME
    target = path.resolve()
    return [NAME, str(target.relative_to(root))] if target != path and target.is_relative_to(root) else [NAME]


def write(root: Path, values: Mapping[str, str], *, secret: bool) -> None:
    """Set variables in .env, and keep all its other lines. The caller must keep other writers out.

    The file is made readable only by its owner if it is new, or if the values are `secret`.
    """
    path, before = root / NAME, _read_text(root)
    text = before.removeprefix(_BOM)
    for name, value in values.items():
        text = _with_variable(text, name, value)
    mode = 0o600 if secret or not path.exists() else None
    write_atomically(path, _BOM + text if before.startswith(_BOM) else text, mode)


def _read_text(root: Path) -> str:
    """Return the text of .env, which is empty unless .env is an ordinary file."""
    # .env may also be a virtual environment's folder, or a secret manager's pipe, which would block.
    path = root / NAME
    return decode(path.read_bytes(), path) if path.is_file() else ""


def _with_variable(text: str, name: str, value: str) -> str:
    """Return the text of a .env file with one variable set.

    dotenv's own `set_key` would drop the file's line ends, an `export` and the line's comment.
    """
    from dotenv.parser import parse_stream

    if not re.fullmatch(r"[\w.+/=:@-]+", value):
        value = "'" + re.sub(r"(['\\])", r"\\\1", value) + "'"
    lines = list(parse_stream(io.StringIO(text, newline="")))
    if not any(line.key == name for line in lines):
        newline = "\r\n" if "\r\n" in text else "\n"
        if text and not text.endswith("\n"):
            text += newline
        return f"{text}{name}={value}{newline}"
    old = re.compile(rf"'?{name}'?(?:[ \t]*=(?:{_QUOTED}|{_BARE}))?")
    return "".join(
        old.sub(lambda _: f"{name}={value}", line.original.string, count=1)
        if line.key == name
        else line.original.string
        for line in lines
    )
