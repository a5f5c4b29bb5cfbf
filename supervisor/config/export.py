"""Writes tasks as a task file that reads back as the same tasks."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from supervisor.config.keys import TASK_KEYS, non_default_values
from supervisor.model import Spec


def export(specs: Sequence[Spec], *, links: bool = False) -> str:
    """Return the text of a task file with these tasks. Links to other tasks are dropped, unless `links`."""
    names = {spec.name for spec in specs}
    blocks = []
    for spec in specs:
        linked = replace(
            spec,
            after=tuple(name for name in spec.after if name in names),
            parent=spec.parent if spec.parent in names else None,
        )
        blocks.append("\n".join(["[task]", *_lines(spec if links else linked)]))
    return "\n\n".join(blocks) + "\n"


def _lines(spec: Spec) -> Iterator[str]:
    """Yield a `key = value` entry for each key of a task that differs from its default."""
    for key, value in non_default_values(spec).items():
        if TASK_KEYS[key].text:
            yield f"{key} =\n{textwrap.indent(value, '    ')}"
        elif isinstance(value, bool):
            yield f"{key} = {'yes' if value else 'no'}"
        elif isinstance(value, tuple):
            yield f"{key} = {', '.join(value)}"
        elif TASK_KEYS[key].duration:
            yield f"{key} = {value}s"
        else:
            yield f'{key} = "{value}"'
