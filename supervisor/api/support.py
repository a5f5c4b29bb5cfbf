"""Refuses the keys that this version reads but cannot honour. A gate or a limit is never ignored."""

from __future__ import annotations

from collections.abc import Sequence

from supervisor.errors import SupervisorError
from supervisor.model import Spec
from supervisor.runtimes.registry import NAMES

_NOT_YET = (
    "parent context delegate attempts budget every on"
).split()


def check(specs: Sequence[Spec]) -> None:
    plain = Spec("", "")
    problems = [
        f"{spec.name}: this version cannot honour `{key}`."
        for spec in specs
        for key in _NOT_YET
        if getattr(spec, key) != getattr(plain, key)
    ]
    problems += [f"{s.name}: there is no runtime {s.runtime}." for s in specs if s.runtime not in NAMES]
    if problems:
        raise SupervisorError("\n".join(problems[:20]), "Remove the key to run the task without it.")
