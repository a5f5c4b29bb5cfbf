"""Writes the files of a run into its folder, and starts it in a tmux window or as a detached process."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from supervisor.config.names import colour
from supervisor.files import template
from supervisor.git import worktrees
from supervisor.hosts import launcher, tmux_session
from supervisor.jobs.context import Context
from supervisor.model import Run, Task
from supervisor.runtimes.registry import block_name
from supervisor.runtimes.runtime import MESSAGE, Launch
from supervisor.store import environments
from supervisor.text import one_line
from supervisor.workspace import own_code, seed

BANNER_END = "-" * 72
LONGEST_ARGUMENT = 120_000  # Linux refuses 131,072 bytes


class Prepared(NamedTuple):
    """A run whose folder is written, so that it can be started."""

    task: Task
    run: Run
    directory: Path


def failing_with(message: str) -> Launch:
    """Return the launch of a run that only prints a message, and exits with 1."""
    return Launch(["/bin/sh", "-c", 'echo "$0"; exit 1', message])


def folder_problem(context: Context, directory: Path) -> str | None:
    """Return why a run cannot start in this folder of a worktree, or None if it can."""
    top = checkout_around(context, directory)
    if directory == top or (directory.is_dir() and directory.resolve().is_relative_to(top.resolve())):
        return None
    return f"{directory.relative_to(top)} is not a folder in its worktree"


def checkout_around(context: Context, directory: Path) -> Path:
    """Return the top of the worktree that has a run's directory."""
    return directory if directory == context.repository.root else worktrees.around(directory) or directory


def write(
    context: Context, task: Task, run: Run, launch: Launch, directory: Path, *, agent: str | None = None
) -> Prepared:
    """Write a run's launcher and its other files. It will start in `directory`.

    If the run is an agent or a reviewer, `agent` names its runtime, whose secret variables it gets.
    """
    layout, folder = context.layout, context.folder(run)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in launch.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    top = checkout_around(context, directory)
    for name, hooks in launch.hooks.items():
        seed.add_hooks(context.repository, top, str(directory.relative_to(top) / name), hooks)
    argv: list[str | None] = [None if word == MESSAGE else word for word in launch.argv]
    message = launch.message
    if None in argv and len(message.encode(errors="replace")) > LONGEST_ARGUMENT:
        (folder / "message.md").write_text(message, errors="replace")
        message = f"Your message is too long to pass on here. Read all of it in {folder / 'message.md'}"
    task_variables = _worktree_variables(context, task, run, top, directory)
    task_variables["SUPERVISOR_PORT"] = str(task.port)
    if not run.headless:
        tmux_session.write_pane_shell(folder, directory, layout.environment(task.environment), task_variables)
    own_variables = {
        **task_variables,
        **launch.env,
        "SUPERVISOR_TASK": task.name,
        "SUPERVISOR_RUN": str(folder),
        "SUPERVISOR_GATE": str(folder / "gate"),
    }
    launcher.write(
        folder,
        context.address,
        argv,
        directory=directory,
        environment=environments.script(layout, task.environment, block_name(agent) if agent else None),
        variables=own_variables,
        prompt=message,
        banner=None if run.headless else banner(task),
        cap_output=run.kind not in ("agent", "review"),
    )
    return Prepared(task, run, directory)


def _worktree_variables(context: Context, task: Task, run: Run, top: Path, directory: Path) -> dict[str, str]:
    """Return the variables that make a run use the code in its own worktree, and link its Node packages."""
    root = context.repository.root
    if top == root:
        return {}
    known = own_code.survey(root, context.layout, task.environment)
    # Not before `setup`, which may take a `node_modules` folder as a sign that all is installed.
    if run.kind != "setup":
        own_code.relink_node_packages(context.repository, top, known.env)
    creates_venv = run.kind == "setup" and own_code.creates_venv(task.spec.setup or "")
    return own_code.overrides(known, top, start=directory, creates_venv=creates_venv)


def start(context: Context, prepared: Sequence[Prepared]) -> None:
    """Start runs, which must all have the same saved environment."""
    windows = []
    for task, run, directory in prepared:
        script = launcher.script(context.folder(run))
        if run.headless:
            launcher.start_headless(script)
        else:
            windows.append(
                tmux_session.Window(task.name, colour(task.position, task.spec.mode), directory, script)
            )
    if windows:
        tmux_session.open_windows(context.repository.root, windows, context.environment(prepared[0].task))


def banner(task: Task) -> str:
    """Return the text that gives a task's window its title, and describes the task in its colour."""
    spec, tint = task.spec, colour(task.position, task.spec.mode)
    hints = template("briefs/banner_claude.txt") if spec.runtime == "claude" else ""
    form = (template("briefs/banner.txt") + hints).strip()
    text = form.format(
        name=spec.name,
        summary=one_line(spec.prompt, 100),
        branch=spec.branch,
        model=spec.model or "the agent's own",
        mode="plan (read-only)" if task.planning else "normal",
    )
    return f"\033]2;{task.name}\007\033[38;5;{tint}m{text}\033[0m\n{BANNER_END}\n"
