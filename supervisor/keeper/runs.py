"""Writes the files of a run into its folder, and starts it in a tmux window or as a detached process."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from supervisor import briefs
from supervisor.config import requirements, versions
from supervisor.config.names import colour
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.git import worktrees
from supervisor.hosts import headless, hook_files, launcher, pane_shell, tmux_session
from supervisor.keeper import confinement
from supervisor.keeper.jobs import Context
from supervisor.model import Run, Spec, Task
from supervisor.runtimes import claude_sandbox
from supervisor.runtimes.base import MESSAGE, Invocation, Launch, UserSettings
from supervisor.runtimes.registry import NAMES, block_name, local_state, runtime
from supervisor.sandbox import availability
from supervisor.store import environments, facts
from supervisor.tasks import limits
from supervisor.text import one_line
from supervisor.worktrees import node_packages, seed, variables, wrong_code

BANNER_END = "-" * 72
LONGEST_ARGUMENT = 120_000  # Linux refuses 131,072 bytes


class Prepared(NamedTuple):
    """A run whose folder is written, so that it can be started."""

    task: Task
    run: Run
    directory: Path


class AgentProgram(NamedTuple):
    """A runtime's program, as it is installed and set up. Agents that start together share one."""

    settings: UserSettings
    version: tuple[int, ...] | None
    refusal: str | None  # why it cannot be used


def inspect_program(context: Context, task: Task) -> AgentProgram:
    """Return what the task's runtime is like in the task's environment."""
    name, root, env = task.spec.runtime, context.repository.root, context.environment(task)
    version = versions.installed(runtime(name).PROFILE.program, env)
    return AgentProgram(
        local_state(name).user_settings(root),
        versions.numbers(version) if version else None,
        requirements.unmet(name, root, env),
    )


def fill_caches(context: Context, task: Task) -> None:
    """Run the programs whose answers `write_agent` needs, so that it will not have to wait for them."""
    versions.installed(runtime(task.spec.runtime).PROFILE.program, context.environment(task))
    variables.survey(context.repository.root, context.layout, task.environment)


def write_agent(
    context: Context, task: Task, run: Run, message: str, program: AgentProgram, others: tuple[Path, ...]
) -> Prepared:
    """Prepare a run of the task's own agent. `others` are the worktrees that it must keep out of."""
    if problem := folder_problem(context, task.start_folder):
        raise SupervisorError(problem, "Commit that folder on its base, or correct `folder`.")
    root = context.repository.root
    if read_only := briefs.is_read_only(root, task):
        context.store.change_run(run, read_only=True)
    brief = briefs.for_agent(root, task, task.workspace.path)
    invocation = _invocation(context, task, run, task.spec, program.settings, brief, message)
    agent = runtime(task.spec.runtime)
    if refusal := program.refusal or _sandbox_problem(invocation):
        # The run only says why and exits, so that this task fails, and not all that are started with it.
        return write(context, task, run, failing_with(refusal), invocation.worktree)
    if not context.repository.common.is_relative_to(invocation.main):
        others = (*others, context.repository.common)
    invocation = invocation._replace(
        others=others, duty="plan" if task.planning or read_only else "work",
        session=task.session, version=program.version,
    )  # fmt: skip
    if task.spec.sandbox:
        sandbox = confinement.of_agent(context, task, read_only=invocation.duty == "plan")
        invocation = invocation._replace(sandbox=sandbox)
        hook_files.mark_confined(invocation.folder)
    if invocation.sandbox or program.settings.has_sandbox:
        seed.hide_from_tools(invocation.worktree, claude_sandbox.MARKDOWN_PLACEHOLDER)
        excludes = worktrees.excludes_file(invocation.worktree)
        ignored = excludes.read_text(errors="replace") if excludes.is_file() else ""
        invocation = invocation._replace(ignored=ignored)
    return write(
        context, task, run, agent.launch(invocation), invocation.start_folder, agent=task.spec.runtime
    )


def failing_with(message: str) -> Launch:
    """Return the launch of a run that only prints a message, and exits with 1."""
    return Launch(["/bin/sh", "-c", 'echo "$0"; exit 1', message])


def _sandbox_problem(invocation: Invocation) -> str | None:
    """Return why an invocation's task cannot be confined although it asks for that, or None."""
    if not invocation.spec.sandbox:
        return None
    if not runtime(invocation.spec.runtime).PROFILE.confines:
        return f"{invocation.spec.runtime} cannot be confined. Set `sandbox = no` for this task."
    return availability.problem(invocation.git_dirs[1], invocation.env)


def folder_problem(context: Context, directory: Path) -> str | None:
    """Return why a run cannot start in this folder of a worktree, or None if it can."""
    top = checkout_around(context, directory)
    if directory == top or (directory.is_dir() and directory.resolve().is_relative_to(top.resolve())):
        return None
    return f"{directory.relative_to(top)} is not a folder in its worktree"


def checkout_around(context: Context, directory: Path) -> Path:
    """Return the top of the worktree that has a run's directory."""
    return directory if directory == context.repository.root else worktrees.around(directory) or directory


def write_reviewer(context: Context, task: Task, run: Run, spec: Spec, brief: str, message: str) -> Prepared:
    """Prepare a run of a read-only agent, with the runtime and the model of `spec`."""
    context.store.change_run(
        run, runtime=spec.runtime, model=spec.model, subscription=is_subscription(context, task, spec)
    )
    users = local_state(spec.runtime).user_settings(context.repository.root)
    invocation = _invocation(context, task, run, spec, users, brief, message)
    if task.spec.sandbox:
        invocation = invocation._replace(sandbox=confinement.of_reviewer(context, task, invocation.worktree))
    return write(
        context, task, run, runtime(spec.runtime).launch(invocation), invocation.worktree, agent=spec.runtime
    )


def is_subscription(context: Context, task: Task, spec: Spec) -> bool:
    """Whether the user's subscription pays for an agent with the runtime of `spec`."""
    subscriber = context.environment(task).get(environments.BILLING) == "pro"
    return subscriber and runtime(spec.runtime).PROFILE.uses_billing_choice


def _invocation(
    context: Context, task: Task, run: Run, spec: Spec, users: UserSettings, brief: str, message: str
) -> Invocation:
    folder, key_file = context.folder(run), context.layout.key(task.environment)
    root, common = context.repository.root, context.repository.common
    # A task whose attempts are being compared has no worktree yet.
    worktree, env = Path(task.worktree or root), context.environment(task)
    memory, importing = briefs.memory(worktree, spec)
    folder.mkdir(parents=True, exist_ok=True)
    if users.has_stop_hooks:
        hook_files.mark_stop_hooks(folder)
    if allowance := limits.allowance(context.store, task):
        hook_files.require_tickets(folder, True)
    return Invocation(
        spec=spec,
        folder=folder,
        worktree=worktree,
        main=root,
        others=(),
        memory_in_brief=tuple(worktree / name for name in importing),
        duty="review",
        headless=run.headless,
        message=message,
        brief=brief + memory,
        banner=_banner(task),
        report=shlex.join(launcher.report_command(folder)),
        git_dirs=(worktrees.git_dir(worktree) if task.worktree else common, common),
        env=env,
        command=None
        if spec.runtime in NAMES
        else facts.RUNTIME_COMMANDS.read(context.store).get(spec.runtime),
        allowed=users.allowed,
        status_line=users.status_line,
        project_settings=users.project,
        allowance=allowance,
        subscriber=env.get(environments.BILLING) == "pro",
        key_file=key_file if key_file.exists() else None,
    )


def write(
    context: Context, task: Task, run: Run, launch: Launch, directory: Path, *, agent: str | None = None
) -> Prepared:
    """Write a run's launcher and its other files. It will start in `directory`.

    If the run is an agent or a reviewer, `agent` names its runtime, whose secret variables it gets.
    """
    layout, folder = context.layout, context.folder(run)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in launch.files.items():
        if "/" in name:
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
        pane_shell.write(folder, directory, layout.environment(task.environment), task_variables)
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
        banner=None if run.headless else _titled_banner(task),
        cap_output=run.kind not in ("agent", "review"),
    )
    return Prepared(task, run, directory)


def _worktree_variables(context: Context, task: Task, run: Run, top: Path, directory: Path) -> dict[str, str]:
    """Return the variables that make a run use the code in its own worktree, and link its Node packages."""
    root = context.repository.root
    if top == root:
        return {}
    known = variables.survey(root, context.layout, task.environment)
    # Not before `setup`, which may take a `node_modules` folder as a sign that all is installed.
    if run.kind != "setup":
        node_packages.relink(context.repository, top, known.env)
    creates_venv = run.kind == "setup" and wrong_code.creates_venv(task.spec.setup or "")
    return variables.overrides(known, top, start=directory, creates_venv=creates_venv)


def start(context: Context, prepared: Sequence[Prepared]) -> None:
    """Start runs, which must all have the same saved environment."""
    windows = []
    for task, run, directory in prepared:
        script = launcher.script(context.folder(run))
        if run.headless:
            headless.start(script)
        else:
            windows.append(
                tmux_session.Window(task.name, colour(task.position, task.spec.mode), directory, script)
            )
    if windows:
        tmux_session.open_windows(context.repository.root, windows, context.environment(prepared[0].task))


def _banner(task: Task) -> str:
    spec = task.spec
    hints = template("briefs/banner_claude.txt") if spec.runtime == "claude" else ""
    return (
        (template("briefs/banner.txt") + hints)
        .strip()
        .format(
            name=spec.name,
            summary=one_line(spec.prompt, 100),
            branch=spec.branch,
            model=spec.model or "the agent's own",
            mode="plan (read-only)" if task.planning else "normal",
        )
    )


def _titled_banner(task: Task) -> str:
    tint = colour(task.position, task.spec.mode)
    return f"\033]2;{task.name}\007\033[38;5;{tint}m{_banner(task)}\033[0m\n{BANNER_END}\n"
