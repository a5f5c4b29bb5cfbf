"""The files in a run's folder through which the keeper talks to the agent's hooks."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path


def leave_note(folder: Path, number: int, escaped: str) -> None:
    """Leave the inside of a JSON string for the next hook that can pass it on."""
    if not note_taken(folder, number):
        (folder / "note").write_text(escaped)
        (folder / "note").rename(folder / f"{number:09}.note")


def note_taken(folder: Path, number: int) -> bool:
    return (folder / f"{number:09}.note.taken").exists()


def ask_to_hold(folder: Path) -> None:
    """Have the agent wait in its hook after its next tool call."""
    (folder / "hold").touch()


def is_held(folder: Path) -> bool:
    return (folder / "held").exists()


@contextlib.contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Meanwhile the agent begins no tool call, and so opens no dialog."""
    (folder / "held").touch()
    try:
        yield
    finally:
        release(folder)


def release(folder: Path) -> None:
    (folder / "hold").unlink(missing_ok=True)
    (folder / "held").unlink(missing_ok=True)


def require_tickets(folder: Path, wanted: bool) -> None:
    """From now on, each tool call waits until its ticket is removed, or no longer does."""
    if (folder / "metered").exists() != wanted:
        (folder / "metered").touch() if wanted else (folder / "metered").unlink()


def tickets(folder: Path) -> Iterator[tuple[Path, float]]:
    for ticket in folder.glob("*.ticket"):
        with contextlib.suppress(FileNotFoundError):
            yield ticket, ticket.stat().st_mtime


def has_stop_hooks(folder: Path) -> bool:
    return (folder / "stop-hooks").exists()


def mark_stop_hooks(folder: Path) -> None:
    (folder / "stop-hooks").touch()
