"""Finds roles and pipelines by name. A project's own files in `.claude/` override those that we ship.

A role is a Markdown brief that tells an agent what kind of job it has. A pipeline is a task file with a
`{goal}` placeholder. The goal goes in after parsing, so that it can only ever be text, and never a key or a
header.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from supervisor.config.entries import MAX_PROMPT_BYTES, Parsed
from supervisor.config.keys import NAME_KEYS, TASK_KEYS
from supervisor.config.names import folded, hashed, slug
from supervisor.config.problems import Problems, quoted
from supervisor.config.values import switch
from supervisor.errors import SupervisorError
from supervisor.files import TEMPLATES, decode


@dataclass(frozen=True)
class Library:
    """The files of one kind, such as roles, which lie in folders named after the plural of `noun`."""

    noun: str
    suffix: str

    def files(self, root: Path) -> dict[str, Path]:
        """Return each file by its name in lower case, so that a name means the same on every file system."""
        folders = (TEMPLATES / f"{self.noun}s", root / ".claude" / f"{self.noun}s")
        paths = (path for folder in folders for path in sorted(folder.glob(f"[!.]*{self.suffix}")))
        return {path.stem.lower(): path for path in paths if path.is_file()}

    def find(self, root: Path, name: str) -> Path:
        """Return the file with this name. Raises, listing the names that exist, if there is none."""
        # The name is looked up and never joined to a path, so that it cannot lead out of the folders.
        files = self.files(root)
        if name.lower() not in files:
            raise SupervisorError(
                f"There is no {self.noun} {quoted(name)}. The {self.noun}s are {', '.join(sorted(files))}.",
                f"Use one of them, or write your own as .claude/{self.noun}s/NAME{self.suffix}.",
            )
        return files[name.lower()]


ROLES = Library("role", ".md")


@dataclass(frozen=True)
class Role:
    """A role's brief, and whether the front matter of its file forbids the agent to write."""

    name: str
    brief: str
    read_only: bool = False


def load_role(root: Path, name: str) -> Role:
    """Read the role called `name`. Raises if its file is missing, empty or invalid.

    `root` must be the main checkout, so that no agent can rewrite its reviewer's brief on its own branch.
    """
    path = ROLES.find(root, name)
    try:
        brief = decode(path.read_bytes(), path).removeprefix("\ufeff").strip()
    except OSError as error:
        raise SupervisorError(f"Cannot read {path}: {error.strerror}.", "Check its permissions.") from None
    read_only = False
    if header := re.match(r"---\s*\n(.*?)\n---\s*(?:\n|$)", brief, re.DOTALL):
        brief = brief[header.end() :].strip()
        if stated := re.search(r"^\s*read[-_ ]?only\s*[:=](.*)$", header[1], re.MULTILINE | re.IGNORECASE):
            try:
                read_only = switch(stated[1].strip())
            except ValueError as error:
                raise SupervisorError(f"{path}: `read_only` cannot be that.", str(error)) from None
    if not brief:
        raise SupervisorError(f"{path} is empty.", "Write the role's brief in it, or delete it.")
    return Role(name.lower(), brief, read_only)


PIPELINES = Library("pipeline", ".conf")
_GOAL = "{goal}"
_TEXT_KEYS = [key.name for key in TASK_KEYS.values() if key.takes_goal]
_LINK_KEYS = [key.name for key in TASK_KEYS.values() if key.links_tasks]


@dataclass(frozen=True)
class Pipeline:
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


def find_pipeline(root: Path, name: str, goal: str) -> Pipeline:
    """Return the pipeline called `name`, with this goal. Raises if there is none, or the goal is empty."""
    path = PIPELINES.find(root, name)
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
