"""Reads the templates that ship with supervisor, and reads, replaces and deletes the user's files."""

import os
import select
import shutil
import stat
from functools import cache
from pathlib import Path
from typing import BinaryIO

from supervisor.errors import SupervisorError

_PACKAGE = Path(__file__).parent
# A wheel carries the templates inside the package; a checkout has them beside it.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


@cache
def template(name: str) -> str:
    """Return the text of a shipped template, given its path within `templates/`."""
    return (TEMPLATES / name).read_text(encoding="utf-8")


def quoting_template(name: str, /, **fields: str) -> str:
    """Fill in a template that quotes a stranger's text between tags, which it names with `{mark}`.

    The mark is random, so that the stranger cannot close the tag and go on in the user's voice.
    """
    return template(name).format(mark=os.urandom(4).hex(), **fields)


def decode(content: bytes, name: str | Path) -> str:
    """Return a user's file as text, keeping its byte order mark and line ends.

    Raises if the content is not UTF-8 text. `name` names the file in that error.
    """
    try:
        text = content.decode("utf-8")
        if "\0" not in text:
            return text
    except UnicodeDecodeError:
        pass
    raise SupervisorError(f"{name} is not UTF-8 text.", "Save it as UTF-8 and run this again.")


def open_without_hanging(path: Path) -> BinaryIO:
    """Open a file for reading. Raises if it is a named pipe to which nothing is writing."""
    stream = open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK))  # noqa: SIM115
    # A shell's `<(command)` is a pipe under /dev, whose command may take its time.
    if path.is_fifo() and not path.is_relative_to("/dev") and not select.select([stream], [], [], 2)[0]:
        stream.close()
        raise SupervisorError(f"{path} is a named pipe, and nothing writes to it.", "Use an ordinary file.")
    os.set_blocking(stream.fileno(), True)
    return stream


def write_atomically(path: Path, text: str, mode: int | None = None) -> None:
    """Create or replace a file in one step, so that no reader sees it half written.

    If `path` is a symlink, its target is replaced. An existing file keeps its mode unless `mode` is given.
    """
    target = path.resolve()
    if mode is None and target.exists():
        mode = stat.S_IMODE(target.stat().st_mode)
    scratch = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    descriptor = os.open(scratch, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666 if mode is None else 0o600)
    try:
        with open(descriptor, "wb") as file:
            file.write(os.fsencode(text))
            file.flush()
            os.fsync(descriptor)
        if mode is not None:
            scratch.chmod(mode)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def real_path(path: Path) -> Path:
    """Return the path with its symlinks resolved. Unlike `Path.resolve`, this does not raise on a loop."""
    return Path(os.path.realpath(path))


def is_folder(path: Path) -> bool:
    """Return whether the path is a real folder, and not a symlink to one."""
    return path.is_dir() and not path.is_symlink()


def is_occupied(path: Path) -> bool:
    """Return whether anything but an empty folder is at the path."""
    return os.path.lexists(path) and (not path.is_dir() or any(path.iterdir()))


def erase(path: Path) -> None:
    """Delete the file, symlink or whole folder at a path, if there is one.

    Read-only folders, which some package managers create, are deleted too.
    """
    if not is_folder(path):
        path.unlink(missing_ok=True)
        return
    for folder, _, _ in os.walk(path):
        if not os.access(folder, os.W_OK):
            os.chmod(folder, 0o700)
    shutil.rmtree(path)
