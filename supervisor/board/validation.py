"""Refuses tasks that could not be stored or started, before the user is asked any question.

That includes the keys that a task's runtime cannot honour, so that none is silently ignored, and a sandbox
that the task cannot have. The notices say where the sandbox does not apply.
"""

import os
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

from supervisor import process
from supervisor.board.reconcile import BlockChange, TaskSource, is_unstarted
from supervisor.config import library
from supervisor.config.envfile import KEY
from supervisor.config.names import TakenNames
from supervisor.errors import SupervisorError
from supervisor.git import refs, transfer
from supervisor.git.remotes import Remotes
from supervisor.git.repository import current_branch
from supervisor.model import Kind, Spec
from supervisor.project import required_programs, settings
from supervisor.project.models import needs_model
from supervisor.project.project import Project
from supervisor.remotes.publishing import require_forge
from supervisor.runtimes import claude_settings, command
from supervisor.runtimes.registry import NAMES, block_name, is_acp, is_command, runtime
from supervisor.sandbox import confine, paths
from supervisor.text import some
from supervisor.workspace import own_code, targets

RULES_ARE_OFF = (
    "switches off our permission rules, so a deletion, or a push that the managed rules allow, "
    "may never reach the gatekeeper."
)


def check(project: Project, changes: Sequence[BlockChange], source: TaskSource | None = None) -> None:
    """Raise if a name is taken, or if a task's runtime, sandbox, role, base or remote is missing."""
    new = [change for change in changes if change.action in ("new", "typo")]
    _check_names(project, changes, new)
    blocks = settings.runtime_blocks(project.store, source.file.runtimes if source else {})
    commands = settings.runtime_values(blocks, "command")
    check_runtimes([change.spec for change in changes if change.action != "dropped"], commands)
    check_sandbox(project, changes)
    launching = [change.spec for change in changes if change.launches]
    _require_programs(launching, commands)
    _require_secrets(project, launching, blocks)
    check_roles(project, changes)
    edited = [change for change in changes if change.action == "updated" and change.launches]
    for base in {change.spec.base for change in new + edited}:
        project.resolve_base(base)
    for change in new + edited:
        if change.spec.kind is Kind.EXISTING_BRANCH:
            _check_existing_branch(project, change.spec)
    for change in changes:
        if change.spec.merge == "pr" and (change.launches or change.action in ("updated", "typo")):
            _check_pull_request(project, change)


def _check_names(project: Project, changes: Sequence[BlockChange], new: Sequence[BlockChange]) -> None:
    replaced = {
        c.task.id for c in changes if c.task and c.action in ("updated", "dropped") and is_unstarted(c.task)
    }
    taken = TakenNames(
        task.spec for task in project.store.tasks() if task.id not in replaced and not task.cleaned
    )
    for spec in (change.spec for change in new):
        if clash := taken.clash(spec.name, spec.branch):
            raise SupervisorError(f"{spec.name}: {clash}")


def check_roles(project: Project, changes: Sequence[BlockChange]) -> None:
    """Raise if a role does not exist, or is read-only and given to a runtime that cannot be."""
    specs = [change.spec for change in changes if change.action != "dropped"]
    users = {role: spec.name for spec in specs for role in (spec.role, *spec.review, *spec.delegate) if role}
    for role, user in users.items():
        try:
            read_only = library.load_role(project.root, role).read_only
        except SupervisorError as error:
            raise SupervisorError(f"{user}: {error.message}", error.hint) from None
        for spec in specs:
            if read_only and spec.role == role and not runtime(spec.runtime).PROFILE.read_only:
                raise SupervisorError(
                    f"{spec.name}: {spec.runtime} cannot be kept read-only, as the role {role} requires."
                )


def _check_pull_request(project: Project, change: BlockChange) -> None:
    spec, stored = change.spec, change.task if change.action != "typo" else None
    target = stored.target if stored and stored.spec.base == spec.base else project.resolve_base(spec.base)[0]
    require_forge(project, spec, target)


def _check_existing_branch(project: Project, spec: Spec) -> None:
    """Raise unless the branch that a task is to take to its gates exists, here or on a remote."""
    root, remotes, env = project.root, Remotes(project.root), process.inheritable()
    if spec.attempts != 1 or spec.kind is Kind.RULE or spec.mode == "plan":
        raise SupervisorError(f"{spec.name} has no prompt.", "A plan, a rule and attempts need one.")
    if current_branch(root) == spec.branch:
        raise SupervisorError(
            f"{spec.name}: the branch {spec.branch} is checked out in {root}.",
            "Switch that checkout to the branch that it is to be compared with, such as main.",
        )
    if refs.branch_tip(root, spec.branch) or remotes.having(spec.branch):
        return
    remote = targets.look_for(root, remotes, spec.branch, env)
    if not (remote and transfer.fetch(root, remote, env)):
        raise SupervisorError(
            f"{spec.name} has no prompt, and there is no branch {spec.branch} to take to its gates.",
            "Give it a `prompt`, or correct its `branch`.",
        )


def require_models(specs: Sequence[Spec]) -> None:
    """Raise if one of these tasks needs a model, and has none."""
    if names := [spec.name for spec in specs if needs_model(spec)]:
        raise SupervisorError(
            f"No model is set for {some(names, 4)}.",
            "Pass `--model sonnet`, or set `[defaults] model` in the task file.",
        )


def check_runtimes(specs: Sequence[Spec], commands: Mapping[str, str]) -> None:
    """Raise with each key that a runtime cannot honour. `commands` come from the `[runtime]` blocks."""
    problems = [f"{spec.name}: {problem}" for spec in specs for problem in _problems(spec, commands)]
    if problems:
        raise SupervisorError("\n".join(problems[:20]), "Change or remove that key, and run this again.")


def _problems(spec: Spec, commands: Mapping[str, str]) -> Iterator[str]:
    if spec.runtimes == (Spec.runtime,):
        return  # the default runtime honours every key
    known = dict.fromkeys([*NAMES, *command.PRESETS, *commands])
    for name in spec.runtimes:
        if is_acp(name) and not find_spec("acp"):
            yield "an ACP runtime needs the `acp` extra: install `supervisor-agents[acp]`."
        if is_command(name) and name not in known:
            yield f"there is no runtime {name}. There are {', '.join(known)} and acp:COMMAND."
            return
    name, profile = spec.runtime, runtime(spec.runtime).PROFILE
    reviewer = (spec.review_runtime or name) if spec.is_reviewed else None
    for key, program in (("effort", name), ("review_effort", reviewer)):
        efforts = runtime(program).PROFILE.efforts if program else None
        if efforts is not None and getattr(spec, key) not in (None, *efforts):
            accepted = f"an `effort` of {', '.join(efforts)}" if efforts else "no `effort`"
            advice = "" if key == "effort" else ", so correct `review_effort`"
            yield f"{program} takes {accepted}{advice}."
    if spec.permissions != Spec.permissions and not profile.has_permission_modes:
        yield f"`permissions` is Claude's, and {name} cannot honour it."
    if not (spec.headless or profile.windows):
        yield f"{name} has no window, so it cannot have `headless = no`."
    if is_acp(name) and ("{model}" in name) != bool(spec.model):
        yield "an ACP command takes a `model` if, and only if, it has a {model}."
    if spec.mode == "plan" and not profile.read_only:
        yield f"{name} cannot be kept read-only, so it cannot have `mode = plan`."
    if reviewer and not runtime(reviewer).PROFILE.read_only:
        yield f"{reviewer} cannot be kept read-only, so it cannot review. Set `review_runtime`."
    if is_command(name) and command.wants_model(name, commands.get(name)) != bool(spec.model):
        problem = "has no {model}, so it takes no `model`" if spec.model else "needs a `model`"
        yield f"the command of {name} {problem}."


def _require_programs(specs: Sequence[Spec], commands: Mapping[str, str]) -> None:
    """Raise if a runtime's program is not installed. For Claude, `preflight` offers to install it instead."""
    missing = []
    for name in _other_runtimes(specs):
        executable, install = _program(name, commands), runtime(name).PROFILE.install
        if not shutil.which(executable):
            missing.append(f"  {executable}" + (f": {install}" if install else f", for the runtime {name}"))
    if missing:
        raise SupervisorError(
            "\n".join(["Not installed:", *sorted(missing)]), "Install that, and run this again."
        )


def _require_secrets(project: Project, specs: Sequence[Spec], blocks: settings.Blocks) -> None:
    """Raise if a variable in the `env` of these tasks' runtimes is not set, or would change who pays."""
    wanted = settings.runtime_values(blocks, "env")
    if KEY in wanted.get("claude", ()):
        raise SupervisorError(
            f"`[runtime claude]` cannot have {KEY} in its `env`.", "Remove it, and pass `--billing api`."
        )
    if project.is_agent:
        return  # its tasks get the environment that was saved for it
    found = settings.runtime_secrets(project.root, blocks)
    for name in sorted({block_name(name) for spec in specs for name in spec.runtimes}):
        if missing := [variable for variable in wanted.get(name, ()) if variable not in found[name]]:
            raise SupervisorError(
                f"Not set: {', '.join(missing)}, which `[runtime {name}]` has in its `env`.",
                "Set that in the environment or in .env, and run this again.",
            )


def require_git() -> None:
    """Raise if git is too old. Call it outside a transaction."""
    if problem := required_programs.too_old("git"):
        raise SupervisorError(problem, "Then run this again.")


def require_working_agents(project: Project, specs: Sequence[Spec]) -> None:
    """Raise if a task's agent is too old, or set up to run no hooks. Call it outside a transaction."""
    for name in sorted({spec.runtime for spec in specs if spec.prompt}):
        if problem := required_programs.unmet_requirement(name, project.root, os.environ):
            raise SupervisorError(problem, "Then run this again.")


def _program(name: str, commands: Mapping[str, str]) -> str:
    """Return the executable that a runtime starts."""
    if is_acp(name):
        return shlex.split(name.removeprefix("acp:"))[0]
    return command.program(name, commands.get(name)) if is_command(name) else runtime(name).PROFILE.program


def runtime_notices(project: Project, specs: Sequence[Spec]) -> Iterator[str]:
    """Yield what the user should know about these tasks' runtimes, checks and sandbox before they start."""
    for risk in own_code.risks(project.root, os.environ, specs):
        yield f"{risk.text} {risk.next_step}"
    if any(spec.runtime == "claude" for spec in specs) and (setting := claude_settings.rules_are_off()):
        yield f"{setting} {RULES_ARE_OFF}"
    yield from sandbox_notices(project, specs)
    for name in _other_runtimes(specs):
        if unasked := runtime(name).PROFILE.unasked:
            yield f"{name} bills its own account, and may, without asking: {unasked}"


def _other_runtimes(specs: Sequence[Spec]) -> list[str]:
    return sorted({name for spec in specs for name in spec.runtimes} - {Spec.runtime})


# The git directories for which this process has seen the sandbox start, so that one command tries it once.
# If it stops working later, the keeper still refuses to launch the task.
_has_started: set[Path] = set()


def check_sandbox(project: Project, changes: Sequence[BlockChange]) -> None:
    """Raise if one of these tasks has `sandbox = yes`, and cannot be confined. It may run a program."""
    confined = [change for change in changes if change.spec.sandbox and change.action != "dropped"]
    check_sandbox_keys(project, [change.spec for change in confined])
    require_sandbox(project, [change.spec for change in confined if change.launches or _is_new(change)])


def _is_new(change: BlockChange) -> bool:
    """Whether the task was not confined before this change."""
    return change.task is None or not change.task.spec.sandbox


def check_sandbox_keys(project: Project, specs: Sequence[Spec]) -> None:
    """Raise if a confined task's runtime has no sandbox, or its `sandbox_write` holds the repository."""
    confined = [spec for spec in specs if spec.sandbox]
    if refused := [spec for spec in confined if not can_be_confined(spec)]:
        lines = [f"{spec.name or '[defaults]'}: {spec.runtime} cannot be confined." for spec in refused[:20]]
        raise SupervisorError("\n".join(lines), "Set `runtime = claude` or `sandbox = no` for that task.")
    for writable, name in {spec.sandbox_write: spec.name for spec in confined}.items():
        try:
            paths.named_by_user(project.repository, writable)
        except SupervisorError as error:
            raise SupervisorError(f"{name or '[defaults]'}: {error.message}", error.hint) from None


def can_be_confined(spec: Spec) -> bool:
    """Whether the task's runtime has a sandbox. A milestone needs none, as it has no agent."""
    is_milestone = bool(spec.name) and not spec.prompt
    return is_milestone or runtime(spec.runtime).PROFILE.confines


def require_sandbox(project: Project, specs: Sequence[Spec]) -> None:
    """Raise if one of these tasks is confined, and the sandbox cannot start. It may run a program."""
    names, common = [spec.name for spec in specs if spec.sandbox], project.repository.common
    # A lead's own command may be in a sandbox, inside which no other can start.
    if not names or project.is_agent or common in _has_started:
        return
    if problem := confine.why_unavailable(common, os.environ):
        raise SupervisorError(f"{some(names, 4)} cannot be confined.", problem)
    _has_started.add(common)


def sandbox_notices(project: Project, specs: Sequence[Spec]) -> Iterator[str]:
    """Yield each way in which these tasks are less confined than their keys suggest."""
    for key in ("sandbox_write", "sandbox_hosts"):
        if names := [spec.name for spec in specs if getattr(spec, key) and not spec.sandbox]:
            yield f"`{key}` has no effect on {some(names, 4)} without `sandbox = yes`."
    confined = [spec for spec in specs if spec.sandbox]
    for reviewer in sorted({name for spec in confined for name in spec.runtimes[1:]}):
        if not runtime(reviewer).PROFILE.confines:
            names = [spec.name for spec in confined if reviewer in spec.runtimes]
            yield (
                f"{reviewer} reviews {some(names, 4)} outside the sandbox. It is kept read-only, "
                "but may read the files that the sandbox hides."
            )
    if confined:
        yield from sandbox_widened_by_user(project.root)


def sandbox_widened_by_user(root: Path) -> Iterator[str]:
    """Yield what the user's own Claude settings add to the limits of a confined agent."""
    users = claude_settings.user_settings(root)
    if users.unconfined:
        yield (
            f"Your Claude settings run {some(users.unconfined, 6)} outside the sandbox "
            "(`sandbox.excludedCommands`)."
        )
    if users.writable:
        yield (
            f"Your Claude settings let a confined agent write to {some(users.writable, 6)} "
            "(`sandbox.filesystem.allowWrite`)."
        )
