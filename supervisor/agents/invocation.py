"""Prepares the run of an agent or a reviewer: its brief, its limits, and its runtime's command line."""

import shlex
from dataclasses import replace
from pathlib import Path

from supervisor.agents import briefs
from supervisor.errors import SupervisorError
from supervisor.git import worktrees
from supervisor.hosts import hook_files, launcher
from supervisor.jobs import sandboxing
from supervisor.jobs.context import Context
from supervisor.jobs.run_files import Prepared, banner, failing_with, folder_problem, write
from supervisor.model import Run, Spec, Task
from supervisor.project import required_programs
from supervisor.runtimes import claude_sandbox
from supervisor.runtimes.registry import NAMES, local_state, runtime
from supervisor.runtimes.runtime import Invocation, UserSettings
from supervisor.sandbox import confine
from supervisor.store import environments, facts
from supervisor.tasks import limits
from supervisor.workspace import seed


def write_agent(context: Context, task: Task, run: Run, message: str, others: tuple[Path, ...]) -> Prepared:
    """Prepare a run of the task's own agent. `others` are the worktrees that it must keep out of."""
    if problem := folder_problem(context, task.start_folder):
        raise SupervisorError(problem, "Commit that folder on its base, or correct `folder`.")
    root, name = context.repository.root, task.spec.runtime
    if read_only := briefs.is_read_only(root, task):
        context.store.change_run(run, read_only=True)
    brief = briefs.for_agent(root, task, task.workspace.path)
    users = local_state(name).user_settings(root)
    invocation = _invocation(context, task, run, task.spec, users, brief, message)
    unmet = required_programs.unmet_requirement(name, root, invocation.env)
    if refusal := unmet or _sandbox_problem(invocation):
        # The run only says why and exits, so that this task fails, and not all that are started with it.
        return write(context, task, run, failing_with(refusal), invocation.worktree)
    if not context.repository.common.is_relative_to(invocation.main):
        others = (*others, context.repository.common)
    version = required_programs.installed_version(runtime(name).PROFILE.program, invocation.env)
    invocation = replace(
        invocation, others=others, duty="plan" if task.planning or read_only else "work",
        session=task.session, version=required_programs.version_numbers(version) if version else None,
    )  # fmt: skip
    if task.spec.sandbox:
        sandbox = sandboxing.of_agent(context, task, read_only=invocation.duty == "plan")
        invocation = replace(invocation, sandbox=sandbox)
        hook_files.mark_confined(invocation.folder)
    if invocation.sandbox or users.has_sandbox:
        seed.hide_from_tools(invocation.worktree, claude_sandbox.MARKDOWN_PLACEHOLDER)
        excludes = worktrees.excludes_file(invocation.worktree)
        ignored = excludes.read_text(errors="replace") if excludes.is_file() else ""
        invocation = replace(invocation, ignored=ignored)
    return write(context, task, run, runtime(name).launch(invocation), invocation.start_folder, agent=name)


def _sandbox_problem(invocation: Invocation) -> str | None:
    """Return why an invocation's task cannot be confined although it asks for that, or None."""
    if not invocation.spec.sandbox:
        return None
    if not runtime(invocation.spec.runtime).PROFILE.confines:
        return f"{invocation.spec.runtime} cannot be confined. Set `sandbox = no` for this task."
    return confine.why_unavailable(invocation.git_dirs[1], invocation.env)


def write_reviewer(context: Context, task: Task, run: Run, spec: Spec, brief: str, message: str) -> Prepared:
    """Prepare a run of a read-only agent, with the runtime and the model of `spec`."""
    context.store.change_run(
        run, runtime=spec.runtime, model=spec.model, subscription=is_subscription(context, task, spec)
    )
    users = local_state(spec.runtime).user_settings(context.repository.root)
    invocation = _invocation(context, task, run, spec, users, brief, message)
    if task.spec.sandbox:
        invocation = replace(invocation, sandbox=sandboxing.of_reviewer(context, task, invocation.worktree))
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
    block = {} if spec.runtime in NAMES else facts.RUNTIMES.read(context.store).get(spec.runtime, {})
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
        banner=banner(task),
        report=shlex.join(launcher.report_command(folder)),
        git_dirs=(worktrees.git_dir(worktree) if task.worktree else common, common),
        env=env,
        command=block.get("command"),
        allowed=users.allowed,
        status_line=users.status_line,
        project_settings=users.project,
        allowance=allowance,
        subscriber=env.get(environments.BILLING) == "pro",
        key_file=key_file if key_file.exists() else None,
    )
