"""Pipelines: task files with a `{goal}`. The goal goes in after parsing, so it can only ever be text."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from supervisor.config.entries import MAX_PROMPT_BYTES, Parsed
from supervisor.config.keys import TASK_KEYS
from supervisor.config.library import Library
from supervisor.config.names import folded, hashed, slug
from supervisor.config.problems import Problems
from supervisor.errors import SupervisorError

_PIPELINES = Library("pipeline", ".conf")
_GOAL = "{goal}"
_TEXT_KEYS = [key.name for key in TASK_KEYS.values() if key.takes_goal]
_NAME_KEYS = [key.name for key in TASK_KEYS.values() if key.names_task]
_LINK_KEYS = [key.name for key in TASK_KEYS.values() if key.links_tasks]


@dataclass(frozen=True)
class Pipeline:
    """A pipeline together with one goal."""

    path: Path
    goal: str

    @property
    def mark(self) -> str:
        """Ends the names of its tasks. It is the same every time, which is how a second run finds them."""
        return hashed(slug(self.goal)[:30].rstrip("-") or "goal", f"{self.path.stem.lower()}\n{self.goal}")

    def fill(self, blocks: Sequence[Parsed], problems: Problems) -> list[Parsed]:
        """The `[defaults]`, which come first, and the tasks, with the goal and names of their own."""
        blocks = [blocks[0], *map(_named, blocks[1:])]
        if not any(b.faulty or _GOAL in (b.values.get(key) or "") for b in blocks for key in _TEXT_KEYS):
            problems.error(1, "No prompt has a `{goal}`, so the goal would be lost. Put it in one.")
        stages = {folded(b.values[key]) for b in blocks for key in _NAME_KEYS if key in b.values}
        filled = [replace(block, values=self._values(block.values, stages)) for block in blocks]
        for block in filled:
            _check(block, problems)
        return filled

    def _values(self, values: Mapping[str, Any], stages: set[str]) -> dict[str, Any]:
        def own(name: str) -> str:
            if folded(name) not in stages:
                return name
            return name.replace(_GOAL, self.mark) if _GOAL in name else f"{name}-{self.mark}"

        filled = {key: values[key].replace(_GOAL, self.goal) for key in _TEXT_KEYS if values.get(key)}
        for key in _NAME_KEYS + _LINK_KEYS:
            if isinstance(values.get(key), tuple):
                filled[key] = tuple(map(own, values[key]))
            elif key in values:
                filled[key] = own(values[key])
        return {**values, **filled}


def find(root: Path, name: str, goal: str) -> Pipeline:
    path = _PIPELINES.find(root, name)
    if not goal.strip():
        raise SupervisorError("The goal is empty.", "Say in `--goal` what the pipeline is to achieve.")
    return Pipeline(path, goal.strip())


def _named(block: Parsed) -> Parsed:
    # Left to the usual rule, the slug would be cut off before the part of the goal that sets it apart.
    if not block.values or any(key in block.values for key in _NAME_KEYS):
        return block
    return replace(block, values=block.values | {"name": slug(block.values.get("prompt", "")) or "task"})


def _check(block: Parsed, problems: Problems) -> None:
    for key, value in block.values.items():
        if key in _TEXT_KEYS and len((value or "").encode(errors="replace")) > MAX_PROMPT_BYTES:
            problems.error(block.lines[key], f"With the goal, this {key} is over 500 KB. Shorten the goal.")
        # `${goal}` is the shell's own.
        elif key not in _TEXT_KEYS + _LINK_KEYS and re.search(r"(?<!\$)\{goal\}", str(value)):
            advice = "It is filled in only in prompts, contexts and the names of tasks and branches."
            problems.error(block.lines[key], f"`{key}` cannot hold `{_GOAL}`. {advice}")
