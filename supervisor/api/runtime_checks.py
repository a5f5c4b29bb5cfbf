"""Refuses, before launch, the keys that a task's runtime cannot honour, so that none is silently ignored."""

from __future__ import annotations

import os
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec

from supervisor.api import runtime_blocks, sandbox_checks
from supervisor.api.project import Project
from supervisor.config import requirements, versions
from supervisor.config.billing import KEY
from supervisor.errors import SupervisorError
from supervisor.model import Spec
from supervisor.runtimes import claude_settings, command
from supervisor.runtimes.registry import NAMES, block_name, is_acp, is_command, runtime
from supervisor.worktrees import wrong_code

RULES_ARE_OFF = (
    "switches off our permission rules, so a deletion, or a push that the managed rules allow, "
    "may never reach the gatekeeper."
)


def check(specs: Sequence[Spec], commands: Mapping[str, str]) -> None:
    """Raise with every such key. `commands` are those of the `[runtime NAME]` blocks."""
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
            yield f"{program} takes {accepted}" + (
                "." if key == "effort" else ", so correct `review_effort`."
            )
    if spec.permissions != Spec.permissions and not profile.has_permission_modes:
        yield f"`permissions` is Claude's, and {name} cannot honour it."
    if not (spec.headless or profile.windows):
        yield f"{name} has no window, so it cannot have `headless = no`."
    if is_acp(name) and ("{model}" in name) != bool(spec.model):
        yield "an ACP command takes a `model` if, and only if, it has a {model}."
    if spec.mode == "plan" and not profile.read_only:
        yield f"{name} cannot be kept read-only, so it cannot have `mode = plan`."
    reviewer = spec.review_runtime or name
    if spec.is_reviewed and not runtime(reviewer).PROFILE.read_only:
        yield f"{reviewer} cannot be kept read-only, so it cannot review. Set `review_runtime`."
    if is_command(name) and command.wants_model(name, commands.get(name)) != bool(spec.model):
        problem = "has no {model}, so it takes no `model`" if spec.model else "needs a `model`"
        yield f"the command of {name} {problem}."


def require_programs(specs: Sequence[Spec], commands: Mapping[str, str]) -> None:
    """Raise if a runtime's program is not installed. For Claude, the CLI offers to install it instead."""
    missing = []
    for name in _other_runtimes(specs):
        executable, install = program(name, commands), runtime(name).PROFILE.install
        if not shutil.which(executable):
            missing.append(
                f"  {executable}: {install}" if install else f"  {executable}, for the runtime {name}"
            )
    if missing:
        raise SupervisorError(
            "\n".join(["Not installed:", *sorted(missing)]), "Install that, and run this again."
        )


def require_secrets(project: Project, specs: Sequence[Spec], blocks: runtime_blocks.Blocks) -> None:
    """Raise if a variable in the `env` of these tasks' runtimes is not set, or would change who pays."""
    wanted = runtime_blocks.values(blocks, "env")
    if KEY in wanted.get("claude", ()):
        raise SupervisorError(
            f"`[runtime claude]` cannot have {KEY} in its `env`.", "Remove it, and pass `--billing api`."
        )
    if project.is_agent:
        return  # its tasks get the environment that was saved for it
    found = runtime_blocks.secrets(project.root, blocks)
    for name in sorted({block_name(name) for spec in specs for name in spec.runtimes}):
        if missing := [variable for variable in wanted.get(name, ()) if variable not in found[name]]:
            raise SupervisorError(
                f"Not set: {', '.join(missing)}, which `[runtime {name}]` has in its `env`.",
                "Set that in the environment or in .env, and run this again.",
            )


def require_git() -> None:
    """Raise if git is too old. Call it outside a transaction."""
    if problem := versions.too_old("git"):
        raise SupervisorError(problem, "Then run this again.")


def require_working_agents(project: Project, specs: Sequence[Spec]) -> None:
    """Raise if a task's agent is too old, or set up to run no hooks. Call it outside a transaction."""
    for name in sorted({spec.runtime for spec in specs if spec.prompt}):
        if problem := requirements.unmet(name, project.root, os.environ):
            raise SupervisorError(problem, "Then run this again.")


def program(name: str, commands: Mapping[str, str]) -> str:
    """Return the executable that a runtime starts."""
    if is_acp(name):
        return shlex.split(name.removeprefix("acp:"))[0]
    return command.program(name, commands.get(name)) if is_command(name) else runtime(name).PROFILE.program


def notices(project: Project, specs: Sequence[Spec]) -> Iterator[str]:
    """Yield what the user should know about these tasks' runtimes, checks and sandbox before they start."""
    for risk in wrong_code.risks(project.root, os.environ, specs):
        yield f"Warning: {risk.text} {risk.next_step}"
    if any(spec.runtime == "claude" for spec in specs) and (setting := claude_settings.rules_are_off()):
        yield f"Warning: {setting} {RULES_ARE_OFF}"
    for notice in sandbox_checks.notices(project, specs):
        yield f"Warning: {notice}"
    for name in _other_runtimes(specs):
        if unasked := runtime(name).PROFILE.unasked:
            yield f"{name} bills its own account, and may, without asking: {unasked}"


def _other_runtimes(specs: Sequence[Spec]) -> list[str]:
    return sorted({name for spec in specs for name in spec.runtimes} - {Spec.runtime})
