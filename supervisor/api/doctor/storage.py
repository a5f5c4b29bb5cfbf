"""Checks that the store is intact, private and this repository's own, and that the keeper can use it."""

from __future__ import annotations

import re
import shlex
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from supervisor.api import relocation
from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.api.project import Project
from supervisor.store import facts
from supervisor.store.integrity import check_integrity
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.text import count, one_line


def integrity(layout: Layout) -> Iterator[Finding]:
    """Report whether the store can be read, is undamaged and has the current format."""
    if not layout.database.exists():
        yield ok("None yet. The first run makes it.")
        return
    found = check_integrity(layout)
    match found.status:
        case "intact":
            yield ok(f"Intact, with {count(found.task_count, 'task')}.")
        case "damaged":
            yield _damaged(layout, found.cause)
        case "inaccessible":
            yield problem(
                f"{layout.database} cannot be opened: {found.cause}.",
                "Check its permissions, the free disk space, and that no other program holds it open.",
            )
        case "newer":
            yield problem("It was written by a newer supervisor.", "Upgrade supervisor.")
        case "older":
            yield warning(
                "It has an older format, so worktrees and processes were not examined.",
                "Any other command, such as `supervisor status`, upgrades it.",
                partial(_upgrade, layout),
            )


def _damaged(layout: Layout, cause: str) -> Finding:
    move = shlex.join(["mv", str(layout.folder), f"{layout.folder}.damaged"])
    return problem(
        f"{layout.database} is damaged: {one_line(cause)}.",
        f"Restore it from a backup, or close the agents and start afresh with `{move}`. Branches and "
        "worktrees stay, but every block in tasks.conf is then new, so remove those that are finished.",
    )


def _upgrade(layout: Layout) -> str:
    Store(layout).close()  # opening a store migrates it
    return "Upgraded the store's format."


def place(project: Project) -> Iterator[Finding]:
    """Report a problem if the repository is a copy, whose store is about the tasks of another."""
    if relocation.is_copy(project.repository, project.store):
        yield problem(
            f"This repository is a copy of {facts.ROOT.read(project.store)}, whose tasks it must not touch.",
            "`supervisor doctor --fix` sets the copied store aside. Your branches stay.",
            lambda: f"Moved the copied store to {relocation.set_aside(project.repository)}.",
        )


def keeper_errors(layout: Layout) -> Iterator[Finding]:
    """Report a step of the keeper that has failed repeatedly in the last day."""
    log = layout.keeper_log.read_text(errors="replace") if layout.keeper_log.is_file() else ""
    yesterday = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(time.time() - 86400))
    errors = re.findall(r"(?m)^([\d-]+ [\d:]+) Error while (.*):$", log)
    for step, times in Counter(step for date, step in errors if date > yesterday).items():
        if times > 1:
            yield warning(
                f"The keeper has failed {times} times while {step}.",
                f"{layout.keeper_log} has the errors. If the cause is not yours to fix, please report them.",
            )


def privacy(layout: Layout) -> Iterator[Finding]:
    """Report a problem if other users have access to the store's folder."""
    folder = layout.folder
    if folder.is_dir() and folder.stat().st_mode & 0o077:
        yield problem(
            f"{folder} holds prompts, logs and keys, and is open to other users.",
            f"chmod 700 {shlex.quote(str(folder))}",
            partial(_make_private, folder),
        )


def _make_private(folder: Path) -> str:
    folder.chmod(0o700)
    return f"Made {folder} private to you."
