"""The steps around a launch that every command which starts agents shares."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from supervisor import process
from supervisor.api import remote_notices, runtime_checks, status, windows
from supervisor.api.project import Project
from supervisor.cli import preflight, wait
from supervisor.cli.attach import go_to
from supervisor.cli.output import on_terminal, paint, print_json, say, show, warn
from supervisor.config.scaffold import TASK_FILE
from supervisor.errors import SupervisorError
from supervisor.git.repository import current_branch
from supervisor.model import OWN_ACCOUNTS, Billing, Spec, State, Task
from supervisor.runtimes.claude_settings import trusted
from supervisor.theme import COLOURS, SYMBOLS


def require_tools(project: Project, specs: Sequence[Spec]) -> None:
    """Make sure that the programs which these tasks need are installed, and can work with us."""
    tools = ["git"]
    if any(not spec.headless for spec in specs):
        tools.append("tmux")
    if any(spec.uses_claude for spec in specs):
        tools.append("claude")
    preflight.require_tools(tools)
    runtime_checks.require_working_agents(project, specs)


def choose_billing(project: Project, specs: Sequence[Spec], flag: str | None, reset: bool) -> Billing:
    if flag or reset or any(spec.uses_claude for spec in specs):
        return preflight.choose_billing(project, flag, reset)
    return OWN_ACCOUNTS


def prepare(
    project: Project, spec: Spec, billing_flag: str | None = None, notify: Callable[[str], None] = say
) -> tuple[Spec, Billing]:
    """Check the tools that one new task needs, ask for its model and who pays, and return both."""
    require_tools(project, [spec])
    billing, settings = choose_billing(project, [spec], billing_flag, False), project.store.settings()
    if spec.uses_claude:
        [spec] = preflight.choose_models([spec], billing, settings.gatekeeper)
    for notice in runtime_checks.notices(project, [spec]):
        notify(notice)
    require_trust(project, [spec], billing)
    return spec, billing


def require_trust(project: Project, specs: Sequence[Spec], billing: Billing) -> None:
    """On a terminal, have Claude ask its question once. Without one, the keeper opens one window first."""
    asks = any(spec.runtime == "claude" and not spec.headless for spec in specs)
    if not on_terminal() or not asks or trusted(project.root, os.environ):
        return
    if (project.root / ".git").is_file() and not project.repository.bare:
        return  # for Claude, an answer given in a checkout with a separate git directory covers no worktree
    say("Claude Code will now ask whether you trust this repository. One answer covers all the agents.")
    # No request is made. The helper only spares an API user the login screen.
    helper = ["--settings", json.dumps({"apiKeyHelper": "echo unused"})] if billing.key else []
    subprocess.run(["claude", *helper, "/exit"], cwd=project.root, env=process.inheritable(), check=False)
    if trusted(project.root, os.environ) is False:
        raise SupervisorError(
            "Claude Code does not trust this repository, so nothing was started.",
            "Run this again, and choose yes at its question.",
        )


def watch(project: Project, names: Sequence[str]) -> list[Task]:
    """Show progress until each of these tasks has its agent, has failed or waits for its turn."""
    with _progress(len(names)) as update:
        while left := status.launching(project, names):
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


def finish(
    project: Project, tasks: Sequence[Task], *, attach: bool = False, as_json: bool = False,
    wait_from: int | None = None, wait_for: Sequence[str] = (),
) -> None:  # fmt: skip
    """Say how the launch went, and follow it from the event `wait_from`. Exits 3 unless all succeed."""
    succeeded = all(task.state is not State.FAILED for task in tasks)
    if tasks:
        _warn_of_other_branch(project, tasks)
        _summary(project, tasks)
        for notice in remote_notices.at_start(project, tasks):
            warn(notice)
    if wait_from is not None:
        say()
        succeeded = wait.follow(project, wait_for or [task.name for task in tasks], wait_from)
    if as_json:
        print_json(status.report(project))
    if attach:
        go_to(project, None)
    if not succeeded:
        sys.exit(3)


def warn_of_unread_task_file(project: Project, folder: Path) -> None:
    """Warn if the command runs below a tasks.conf that is not the one at the top of the main checkout."""
    folder, top = folder.resolve(), project.repository.opened_in or project.root
    for place in (folder, *folder.parents):
        if place.is_relative_to(top) and place != project.root and (place / TASK_FILE).is_file():
            start = f" Its tasks start there if you set `folder = {place.relative_to(top)}`." * (place != top)
            warn(
                f"{place / TASK_FILE} is not read: the task file is {project.root / TASK_FILE}. "
                f"To use it, run `supervisor -f {shlex.quote(os.path.relpath(place / TASK_FILE))}`.{start}"
            )
            return


def _warn_of_other_branch(project: Project, tasks: Sequence[Task]) -> None:
    """Warn a user in a linked worktree that tasks without a `base` do not start from that worktree."""
    here, unbased = project.repository.opened_in, [task for task in tasks if not task.spec.base]
    if (
        here is None
        or here == project.root
        or project.is_agent
        or not unbased
        or any(str(here) == task.worktree for task in tasks)
    ):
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
        news = (
            f"started ({task.spec.model or task.spec.runtime}{mode})"
            if started
            else f"{task.state}: {task.reason}"
        )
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
