"""Reads a task file or one task from a command line, and writes tasks as a task file again.

Nothing that is read is returned unless all of it is valid.
"""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from supervisor.config import key_sources
from supervisor.config.blocks import Block, Entry, read_blocks, split_lines
from supervisor.config.bullets import is_bullet_list, read_bullets
from supervisor.config.entries import Parsed, parse_entries
from supervisor.config.key_sources import TASK_FILE, Shared
from supervisor.config.keys import SETTING_KEYS, TASK_KEYS, key_name, non_default_values, similar_key
from supervisor.config.names import TakenNames
from supervisor.config.problems import Problems, quoted
from supervisor.config.specs import build_specs, set_to_start_at_gates
from supervisor.config.values import lower_word
from supervisor.errors import SupervisorError
from supervisor.files import decode
from supervisor.model import Settings, Spec, with_tuples

MAX_FILE_BYTES = 5 * 1024 * 1024
MAX_TASKS = 2000


@dataclass(frozen=True)
class TaskFile:
    """Everything that a valid task file says."""

    settings: Settings
    specs: tuple[Spec, ...]
    unnamed: frozenset[str]  # the names that were derived from a prompt
    defaults: Mapping[str, Any]  # can be stored as JSON, and passed to `make_spec`
    runtimes: Mapping[str, Mapping[str, Any]]  # the keys of each `[runtime NAME]` block
    warnings: tuple[str, ...]
    has_settings: bool  # the file sets or inherits at least one setting
    sources: Mapping[str, Mapping[str, str]]  # for each task by name, the file that each key came from


def read_taskfile(
    stream: BinaryIO, label: str, folder: Path, *, stored: Sequence[Spec] = (), model: str | None = None,
    inherited: Shared | None = None, fill: Callable[[Sequence[Parsed], Problems], list[Parsed]] | None = None,
    overrides: Mapping[str, str] = {},
) -> TaskFile:  # fmt: skip
    """Parse and check a whole task file. Raises one error that lists all its mistakes.

    `label` names the file in messages, and a `prompt_file` is relative to `folder`. `stored` tasks can be
    linked to, and keep their derived names. `model` is the `--model` flag, for Claude tasks that name none.
    The file's own keys win over those that are `inherited` from another file. `fill` lets a pipeline rewrite
    the parsed defaults and tasks. `overrides` has the texts of `--set`, which win over the file.
    """
    model = _model_flag(model)
    inherited = inherited or Shared()
    problems = Problems(label)
    blocks = _read_blocks(stream, label, problems)
    settings = _parse_all("supervisor", blocks, folder, problems).values
    defaults = _parse_all("defaults", blocks, folder, problems)
    runtimes = _parse_runtimes(blocks, folder, problems)
    set_settings, set_keys = _parse_overrides(overrides)
    settings |= set_settings
    tasks = [_parse_task(block, folder, problems) for block in blocks if block.kind == "task"]
    if fill:
        defaults, *tasks = fill([defaults, *tasks], problems)
    tasks = [replace(task, values=task.values | set_keys) if task.values else task for task in tasks]
    own = Shared(settings, defaults.values, runtimes, dict.fromkeys(defaults.values, label))
    shared = own.over(inherited)
    values = dict(shared.defaults)
    if model and "model" not in defaults.values:
        values.pop("model", None)  # `--model` was typed for this file, so it beats another file's default
    built, unnamed = build_specs(tasks, replace(defaults, values=values), stored, TakenNames(), problems)
    problems.raise_errors()
    specs = tuple(replace(s, model=s.model or model) if s.runtime == "claude" else s for s in built)
    where_set = {
        spec.name: key_sources.of(spec, shared, label)
        | ({} if spec == as_written else {"model": "--model"})
        | dict.fromkeys(set_keys, key_sources.SET)
        for spec, as_written in zip(specs, built, strict=True)
    }
    return TaskFile(
        Settings(**shared.settings), specs, unnamed, shared.defaults, shared.runtimes,
        (*problems.warnings(), *inherited.warnings), bool(shared.settings), where_set,
    )  # fmt: skip


def read_shared(path: Path, label: str) -> Shared:
    """Return the `[supervisor]`, `[defaults]` and `[runtime NAME]` keys of a file. Raises at a mistake.

    The values of its tasks are not checked, so that a half-written task does not stop another file.
    """
    problems = Problems(label)
    with path.open("rb") as stream:
        blocks = _read_blocks(stream, label, problems)
    settings = _parse_all("supervisor", blocks, path.parent, problems).values
    defaults = _parse_all("defaults", blocks, path.parent, problems).values
    runtimes = _parse_runtimes(blocks, path.parent, problems)
    if label != TASK_FILE:
        for block in (block for block in blocks if block.kind == "task"):
            problems.error(block.line, f"Only settings belong in this file. Move this task to {TASK_FILE}.")
    problems.raise_errors()
    warnings = problems.warnings() if label != TASK_FILE else ()
    return Shared(settings, defaults, runtimes, dict.fromkeys(defaults, label), warnings)


def make_spec(
    values: Mapping[str, str],
    folder: Path,
    *,
    defaults: Mapping[str, Any] = {},
    stored: Sequence[Spec] = (),
    milestone: bool = False,
) -> Spec:
    """Parse and check one task from the texts of its keys, as flags or API arguments give them.

    No comments or quotes are removed from the texts. `defaults` are parsed values for the keys that are not
    given, and a `prompt_file` is relative to `folder`. The task may link to `stored` tasks, but not take
    their names. It needs a prompt, unless it is a `milestone`, has a branch and a gate, or `defaults` has a
    name, as when an existing task is edited.
    """
    problems = Problems()
    entries = []
    for written, text in values.items():
        key = key_name(written)
        if key in TASK_KEYS:
            entries.append(Entry(1, key, text if TASK_KEYS[key].text else text.strip()))
        else:
            similar = similar_key(key, "task")
            advice = f"Did you mean `{similar}`?" if similar else "Leave it out."
            problems.error(0, f"Unknown task key {quoted(written)}. {advice}")
    task = parse_entries(0, "task", entries, folder, problems)
    if "prompt" not in task.values and not defaults.get("name"):
        set_to_start_at_gates(task, {} if milestone else defaults)
    if "prompt" not in task.values and not task.faulty:
        if not (milestone or defaults.get("name")):
            raise SupervisorError("The task has no prompt.", "Say what it is to do.")
        task.values["prompt"] = defaults.get("prompt", "") if defaults.get("name") else ""
    specs, _ = build_specs([task], Parsed(0, with_tuples(defaults), {}), stored, TakenNames(stored), problems)
    problems.raise_errors()
    return specs[0]


def _parse_overrides(texts: Mapping[str, str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the settings and the task keys that `--set` gives. Raises at one that it cannot set."""
    settings: dict[str, Any] = {}
    task_keys: dict[str, Any] = {}
    for written, text in texts.items():
        name = key_name(written)
        key = SETTING_KEYS.get(name) or TASK_KEYS.get(name)
        if key is None or key.names_task or name in ("prompt", "prompt_file"):
            similar = None if key else similar_key(name, "task")
            hint = f"Did you mean `{similar}`?" if similar else "It takes any key that tasks can share."
            raise SupervisorError(f"--set cannot set {quoted(written)}.", hint)
        try:
            if not text.strip() or "\0" in text:
                raise ValueError("Give a value, or `none`.")
            target = settings if name in SETTING_KEYS else task_keys
            target[name] = key.parse(text.strip())
        except ValueError as error:
            raise SupervisorError(f"--set {name} cannot be {quoted(text)}.", str(error)) from None
    return settings, task_keys


def _model_flag(text: str | None) -> str | None:
    try:
        return TASK_KEYS["model"].parse(text) if text else None
    except ValueError as error:
        raise SupervisorError(f"--model cannot be {quoted(text or '')}.", str(error)) from None


def _read_blocks(stream: BinaryIO, label: str, problems: Problems) -> list[Block]:
    """Split a file in either format into blocks. Raises if it is too large or has too many tasks."""
    content = stream.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise SupervisorError(f"{label} is over 5 MB.", "Split it, or move long prompts to a `prompt_file`.")
    lines = split_lines(decode(content, label))
    reader = read_bullets if is_bullet_list(lines) else read_blocks
    blocks = []
    task_count = 0
    for block in reader(lines, problems):
        blocks.append(block)
        task_count += block.kind == "task"
        if task_count > MAX_TASKS:
            raise SupervisorError(
                f"{label} has more than {MAX_TASKS:,} tasks.", "Split it into smaller files."
            )
    return blocks


def _parse_all(kind: str, blocks: Sequence[Block], folder: Path, problems: Problems) -> Parsed:
    """Parse all the blocks of one kind as if they were one block, wherever they stand in the file."""
    entries = [entry for block in blocks if block.kind == kind for entry in block.entries]
    return parse_entries(0, kind, entries, folder, problems)


def _parse_task(block: Block, folder: Path, problems: Problems) -> Parsed:
    """Parse a task's block, taking the NAME in `[task NAME]` as its `name`."""
    entries = block.entries
    if block.title:
        # A blank `name =` left over from a template does not undo the header.
        kept = (entry for entry in entries if entry.value or entry.key != "name")
        entries = [Entry(block.line, "name", block.title), *kept]
    return parse_entries(block.line, "task", entries, folder, problems)


def _parse_runtimes(blocks: Sequence[Block], folder: Path, problems: Problems) -> dict[str, Any]:
    """Return the keys of each `[runtime NAME]` block, by its name."""
    runtimes = {}
    for block in (block for block in blocks if block.kind == "runtime"):
        parsed = parse_entries(block.line, "runtime", block.entries, folder, problems)
        try:
            name = lower_word(block.title)
        except ValueError as error:
            problems.error(block.line, f"A runtime cannot be named {quoted(block.title)}. {error}")
            continue
        if name in runtimes:
            problems.error(block.line, f"There is already a runtime named `{name}`. Rename or remove one.")
        elif parsed.values:
            runtimes[name] = parsed.values
        else:
            problems.warn(block.line, f"Runtime `{name}` is empty, and is skipped. Give it a `command`.")
    return runtimes


def export(specs: Sequence[Spec], *, links: bool = False) -> str:
    """Return a task file that reads back as these tasks. Links to others are dropped, unless `links`."""
    names = {spec.name for spec in specs}
    blocks = []
    for spec in specs:
        if not links:
            after = tuple(name for name in spec.after if name in names)
            spec = replace(spec, after=after, parent=spec.parent if spec.parent in names else None)
        blocks.append("\n".join(["[task]", *_lines(spec)]))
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
