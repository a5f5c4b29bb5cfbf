"""Pipelines are task files with a `{goal}` placeholder. This finds one and fills in its goal.

The goal goes in after parsing, so that it can only ever be text, and never a key or a header.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from supervisor.config.entries import MAX_PROMPT_BYTES, Parsed
from supervisor.config.keys import NAME_KEYS, TASK_KEYS
from supervisor.config.library import Library
from supervisor.config.names import folded, hashed, slug
from supervisor.config.problems import Problems
from supervisor.errors import SupervisorError

LIBRARY = Library("pipeline", ".conf")
_GOAL = "{goal}"
_TEXT_KEYS = [key.name for key in TASK_KEYS.values() if key.takes_goal]
_LINK_KEYS = [key.name for key in TASK_KEYS.values() if key.links_tasks]


class Pipeline(NamedTuple):
    """A pipeline's file, together with the goal of one run."""

    path: Path
    goal: str

    @property
    def mark(self) -> str:
        """The suffix of the names of this run's tasks: the goal's slug and a hash.

        It is the same for the same pipeline and goal, which is how a second run finds the first one's tasks.
        """
        return hashed(slug(self.goal)[:30].rstrip("-") or "goal", f"{self.path.stem.lower()}\n{self.goal}")

    def fill(self, blocks: Sequence[Parsed], problems: Problems) -> list[Parsed]:
        """Return the blocks with the goal in their texts, and with `mark` in the names of their tasks.

        The first block is `[defaults]`, and the rest are tasks.
        """
        defaults, *tasks = blocks
        blocks = [defaults, *map(_with_name, tasks)]
        if not any(b.faulty or _GOAL in (b.values.get(key) or "") for b in blocks for key in _TEXT_KEYS):
            problems.error(1, "No prompt has a `{goal}`, so the goal would be lost. Put it in one.")
        stages = {folded(b.values[key]) for b in blocks for key in NAME_KEYS if key in b.values}
        filled = [replace(block, values=self._filled_values(block.values, stages)) for block in blocks]
        for block in filled:
            _check_filled(block, problems)
        return filled

    def _filled_values(self, values: Mapping[str, Any], stages: set[str]) -> dict[str, Any]:
        """Return one block's values, filled in. `stages` are the folded names of the pipeline's own tasks."""

        def with_mark(name: str) -> str:
            if folded(name) not in stages:
                return name
            return name.replace(_GOAL, self.mark) if _GOAL in name else f"{name}-{self.mark}"

        filled = {key: values[key].replace(_GOAL, self.goal) for key in _TEXT_KEYS if values.get(key)}
        for key in NAME_KEYS + _LINK_KEYS:
            if isinstance(values.get(key), tuple):
                filled[key] = tuple(map(with_mark, values[key]))
            elif key in values:
                filled[key] = with_mark(values[key])
        return {**values, **filled}


def find(root: Path, name: str, goal: str) -> Pipeline:
    """Return the pipeline called `name`, with this goal. Raises if there is none, or the goal is empty."""
    path = LIBRARY.find(root, name)
    if not goal.strip():
        raise SupervisorError("The goal is empty.", "Say in `--goal` what the pipeline is to achieve.")
    return Pipeline(path, goal.strip())


def _with_name(block: Parsed) -> Parsed:
    """Give a task that has no name or branch the slug of its prompt, before the goal is filled in."""
    # A name derived later, from the filled prompt, could be cut off before the part that sets the goal apart.
    if not block.values or any(key in block.values for key in NAME_KEYS):
        return block
    return replace(block, values=block.values | {"name": slug(block.values.get("prompt", "")) or "task"})


def _check_filled(block: Parsed, problems: Problems) -> None:
    """Report texts that the goal made too long, and a `{goal}` in a key where it is not filled in."""
    for key, value in block.values.items():
        if key in _TEXT_KEYS and len((value or "").encode(errors="replace")) > MAX_PROMPT_BYTES:
            problems.error(block.lines[key], f"With the goal, this {key} is over 500 KB. Shorten the goal.")
        # `${goal}` is a shell variable, and is allowed.
        elif key not in _TEXT_KEYS + _LINK_KEYS and re.search(r"(?<!\$)\{goal\}", str(value)):
            advice = "It is filled in only in prompts, contexts and the names of tasks and branches."
            problems.error(block.lines[key], f"`{key}` cannot hold `{_GOAL}`. {advice}")
