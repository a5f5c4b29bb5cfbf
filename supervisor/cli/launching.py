"""What follows every command that starts agents: a progress bar, a summary, and perhaps a wait."""

import shlex
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from supervisor.agents import windows
from supervisor.cli import log
from supervisor.cli.attach import go_to
from supervisor.cli.terminal import on_terminal, paint, print_json, say, show, warn
from supervisor.git.repository import current_branch
from supervisor.model import State, Task
from supervisor.project.project import Project
from supervisor.theme import COLOURS, SYMBOLS
from supervisor.views import listing


def follow(
    project: Project, names: Sequence[str], *, attach: bool = False, as_json: bool = False,
    wait: bool = False, wait_for: Sequence[str] = (),
) -> None:  # fmt: skip
    """Wait until the named tasks are launched, and say how that went. Exits 3 unless all succeed.

    With `wait`, it then waits as `supervisor wait` does, for the tasks in `wait_for` or else the named ones.
    """
    tasks = _await_launches(project, names)
    succeeded = all(task.state is not State.FAILED for task in tasks)
    if tasks:
        _warn_of_other_branch(project, tasks)
        _summary(project, tasks)
        for task in tasks:
            if task.start_warning:
                warn(f"{task.name}: {task.start_warning}")
    if wait:
        say()
        succeeded = log.show_until_settled(project, wait_for or names)
    if as_json:
        print_json(listing.report(project))
    if attach:
        go_to(project, None)
    if not succeeded:
        sys.exit(3)


def _await_launches(project: Project, names: Sequence[str]) -> list[Task]:
    """Show progress until each of these tasks has its agent, has failed or waits for its turn."""
    with _progress(len(names)) as update:
        while left := listing.launching(project, names):
            update(len(names) - len(left), f"{left[0].name}: {left[0].reason}")
            time.sleep(0.05 if len(left) < 5 else 0.2)
    return [project.store.named(name) for name in names]


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int, str], None]]:
    if not total or not on_terminal():
        yield lambda done, text: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn

    columns = (
        SpinnerColumn(),
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("{task.description}", markup=False),
        TextColumn("(they go on after Ctrl-C)", style="dim"),
    )
    with Progress(*columns, transient=True) as progress:
        bar = progress.add_task("", total=total)
        yield lambda done, text: progress.update(bar, completed=done, description=text)


def _warn_of_other_branch(project: Project, tasks: Sequence[Task]) -> None:
    """Warn a user in a linked worktree that tasks without a `base` do not start from that worktree."""
    here, unbased = project.repository.opened_in, [task for task in tasks if not task.spec.base]
    if here is None or here == project.root or project.is_agent or not unbased:
        return
    if any(str(here) == task.worktree for task in tasks):
        return
    branch = current_branch(here)
    warn(
        f"You are in {here}, on {branch or 'a detached HEAD'}, but tasks start from the main checkout's "
        f"{_base(unbased[0])}. To start from here, set `base = {branch or 'COMMIT'}`."
    )


def _base(task: Task) -> str:
    """Return the branch, tag or commit that a task starts from."""
    named = task.spec.base if task.spec.base != "HEAD" else None
    return named or task.target or (task.base_commit or "HEAD")[:9]


def _summary(project: Project, tasks: Sequence[Task]) -> None:
    say()
    for task in tasks:
        started = task.state in (State.STARTING, State.WORKING)
        mode = ", plan mode" if task.spec.mode == "plan" else ""
        agent = f"{task.spec.model or task.spec.runtime}{mode}"
        news = f"started ({agent})" if started else f"{task.state}: {task.reason}"
        show(
            paint(f"{SYMBOLS[task.state]} {task.name}", fg=COLOURS[task.state], bold=True)
            + paint(f"  {news}")
            + paint(f"  base: {_base(task)}", dim=True)
        )
        if task.worktree:
            say(f"    cd {shlex.quote(task.worktree)}", dim=True)
    say("\nWatch the tasks:     supervisor status --watch")
    if session := windows.session_name(project, tasks):
        say(f"Go to a window:      supervisor attach [NAME], or: tmux attach -t {shlex.quote(session)}")
    say("What needs you:      supervisor inbox")
    say("What has happened:   supervisor report")
    say("Save their lessons:  collect-learnings")
