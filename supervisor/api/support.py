"""Refuses, before launch, the keys that a task's runtime cannot honour. None is ignored."""

from __future__ import annotations

import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec
from typing import Any

from supervisor.errors import SupervisorError
from supervisor.model import Spec
from supervisor.runtimes.registry import NAMES, runtime

_PLAIN = Spec("", "")


def check(specs: Sequence[Spec], commands: Mapping[str, str]) -> None:
    """`commands` are those of the `[runtime NAME]` blocks."""
    problems = [f"{spec.name}: {problem}" for spec in specs for problem in _problems(spec, commands)]
    if problems:
        raise SupervisorError("\n".join(problems[:20]), "Change or remove that key, and run this again.")


def _problems(spec: Spec, commands: Mapping[str, str]) -> Iterator[str]:
    if spec.runtimes == ("claude",):
        return
    for name in spec.runtimes:
        if name.startswith("acp:") and not find_spec("acp"):
            yield "an ACP runtime needs the `acp` extra: install `supervisor-agents[acp]`."
        if _is_command(name) and name not in (known := [*NAMES, *_commands().PRESETS, *commands]):
            yield f"there is no runtime {name}. There are {', '.join(dict.fromkeys(known))} and acp:COMMAND."
            return
    name, profile = spec.runtime, runtime(spec.runtime).PROFILE
    if spec.effort and spec.effort not in profile.efforts:
        yield f"{name} takes " + (
            f"an `effort` of {', '.join(profile.efforts)}." if profile.efforts else "no `effort`."
        )
    if name != "claude" and spec.permissions != _PLAIN.permissions:
        yield f"`permissions` is Claude's, and {name} cannot honour it."
    if not (spec.headless or profile.windows):
        yield f"{name} has no window, so it cannot have `headless = no`."
    if name.startswith("acp:") and ("{model}" in name) != bool(spec.model):
        yield "an ACP command takes a `model` if, and only if, it has a {model}."
    if spec.mode == "plan" and not profile.read_only:
        yield f"{name} cannot be kept read-only, so it cannot have `mode = plan`."
    if spec.is_reviewed and not runtime(reviewer := spec.review_runtime or name).PROFILE.read_only:
        yield f"{reviewer} cannot be kept read-only, so it cannot review. Set `review_runtime`."
    if _is_command(name) and _commands().wants_model(name, commands.get(name)) != bool(spec.model):
        yield f"the command of {name} " + (
            "has no {model}, so it takes no `model`." if spec.model else "needs a `model`."
        )


def _is_command(name: str) -> bool:
    return name not in NAMES and not name.startswith("acp:")


def _commands() -> Any:
    return runtime("command")


def require_programs(specs: Sequence[Spec], commands: Mapping[str, str]) -> None:
    """Those of the runtimes other than Claude, which we can offer to install."""
    missing = []
    for name in {name for spec in specs for name in spec.runtimes} - {"claude"}:
        if not shutil.which(found := program(name, commands)):
            install = runtime(name).PROFILE.install
            missing.append(f"  {found}" + (f": {install}" if install else f", for the runtime {name}"))
    if missing:
        raise SupervisorError(
            "\n".join(["Not installed:", *sorted(missing)]), "Install that, and run this again."
        )


def program(name: str, commands: Mapping[str, str]) -> str:
    if name.startswith("acp:"):
        return shlex.split(name.removeprefix("acp:"))[0]
    return (
        runtime(name).PROFILE.program if name in NAMES else str(_commands().program(name, commands.get(name)))
    )


def notices(specs: Sequence[Spec]) -> Iterator[str]:
    """What the user should know before these tasks start."""
    for name in sorted({name for spec in specs for name in spec.runtimes} - {"claude"}):
        profile = runtime(name).PROFILE
        if profile.unasked:
            yield f"{name} bills its own account, and may, without asking: {profile.unasked}"
