"""Starts one run of a task, in a window or detached."""

from __future__ import annotations

import shlex
from pathlib import Path

from supervisor import process
from supervisor.config import claude_settings
from supervisor.config.names import colour
from supervisor.files import template
from supervisor.hosts import headless, launcher, tmux
from supervisor.keeper.context import Context
from supervisor.model import Run, Task
from supervisor.runtimes.base import Job, Launch
from supervisor.runtimes.registry import RUNTIMES
from supervisor.store import environments
from supervisor.text import one_line

BANNER_END = "-" * 72


def start_agent(context: Context, task: Task, run: Run, message: str, others: tuple[Path, ...]) -> None:
    folder, key_file = context.folder(run), context.layout.key(task.environment)
    job = Job(
        spec=task.spec,
        folder=folder,
        worktree=Path(str(task.worktree)),
        main=context.repository.root,
        others=others,
        brief=template("briefs/common.md"),
        banner=_banner(task),
        report=shlex.join(launcher.report_command(folder)),
        allowed=tuple(claude_settings.allowed(context.repository.root)),
        subscriber=context.environment(task).get(environments.BILLING) == "pro",
        key_file=key_file if key_file.exists() else None,
        session=task.session,
    )
    start(context, task, run, RUNTIMES[task.spec.runtime].launch(job), job.worktree, message)


def start(context: Context, task: Task, run: Run, launch: Launch, directory: Path, message: str = "") -> None:
    layout, folder = context.layout, context.folder(run)
    folder.mkdir(parents=True, exist_ok=True)
    gate = f"exec {shlex.join(process.python_module('supervisor.gatekeeper.hook'))}\n"
    for name, content in {**launch.files, "gate": gate}.items():
        (folder / name).write_text(content)
    variables = {
        **launch.env,
        "SUPERVISOR_TASK": task.name,
        "SUPERVISOR_RUN": str(folder),
        "SUPERVISOR_GATE": str(folder / "gate"),
    }
    revive = [*process.python_module("supervisor.keeper.control"), str(layout.folder)]
    launcher.write(
        folder,
        launcher.Wiring(layout.spool, layout.bell, layout.keeper_lock, revive),
        launch.argv,
        directory=directory,
        environment=layout.environment(task.environment),
        variables=variables,
        prompt=message,
        banner=None if run.headless else _titled_banner(task),
    )
    if run.headless:
        headless.start(launcher.script(folder))
        return
    window = tmux.Window(task.name, colour(task.position, task.spec.mode), directory, launcher.script(folder))
    context.session_ids[task.environment] = tmux.open_window(
        context.repository.root, window, context.environment(task), context.session_ids.get(task.environment)
    )


def _banner(task: Task) -> str:
    spec = task.spec
    return (
        template("briefs/banner.txt")
        .strip()
        .format(
            name=spec.name,
            summary=one_line(spec.prompt, 100),
            branch=spec.branch,
            model=spec.model or "the agent's own",
            mode="plan (read-only)" if spec.mode == "plan" else "normal",
        )
    )


def _titled_banner(task: Task) -> str:
    tint = colour(task.position, task.spec.mode)
    return f"\033]2;{task.name}\007\033[38;5;{tint}m{_banner(task)}\033[0m\n{BANNER_END}\n"
