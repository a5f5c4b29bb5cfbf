"""Turns parsed blocks into `Spec`s: applies defaults, gives names, resolves links and checks the result.

The links are the references in `after` and `parent`. A cycle of them is refused, as it could never finish.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import groupby, islice
from typing import Any

from supervisor.config.entries import Parsed
from supervisor.config.keys import NAME_KEYS, TASK_KEYS, has_gate, with_defaults
from supervisor.config.names import TakenNames, derive_names, folded, valid_branch
from supervisor.config.problems import MAX_SHOWN, Problems, closest, quoted
from supervisor.model import EXISTING_WORK, Kind, Spec

_CLAUDE_EFFORTS = ("low", "medium", "high", "xhigh", "max")
_PATH_KEYS = [key.name for key in TASK_KEYS.values() if key.paths]


def build_specs(
    own: Sequence[Parsed], defaults: Parsed, stored: Sequence[Spec], taken: TakenNames, problems: Problems
) -> tuple[tuple[Spec, ...], frozenset[str]]:
    """Return a `Spec` for each task block in `own`, and the set of names that were derived from prompts.

    Tasks may link to `stored` ones. No task may use a name or branch in `taken`, to which their own are
    added. Errors go to `problems`, and the result is valid only if there are none.
    """
    as_parent = [block.values.get("parent") for block in (*own, defaults)] + [spec.parent for spec in stored]
    parents = spellings([Spec(name, name) for name in as_parent if name])
    own = [block for block in own if _is_a_task(block, defaults, parents, problems)]
    blocks = [_inherit(block, defaults) for block in own]
    specs, unnamed = _named_specs(blocks, stored, taken, problems)
    defined = {spec.name for spec in specs}
    others = [spec for spec in stored if spec.name not in defined]
    known = spellings([*others, *specs])
    for index, block in enumerate(blocks):
        specs[index] = _resolve_links(specs[index], block, own[index], known, problems)
        _check_keys(specs[index], block, known, problems)
    _check_cycles(specs, blocks, others, problems)
    return tuple(specs), unnamed


def _is_a_task(block: Parsed, defaults: Parsed, parents: dict[str, str], problems: Problems) -> bool:
    """Return whether a block becomes a task. One with no prompt is skipped, unless it is a parent."""
    names = [block.values[key] for key in NAME_KEYS if key in block.values]
    if "prompt" in block.values or block.faulty or any(_find_task(name, parents) for name in names):
        return True
    if not block.values:
        warning = "This task is empty, and is skipped. Give it a prompt."
    elif "prompt" in defaults.values or defaults.faulty or set_to_start_at_gates(block, defaults.values):
        return True
    elif block.lines == {"name": block.line}:
        warning = f"Task {quoted(names[0])} is empty, and is skipped. Give it a prompt."
    else:
        warning = "This task has no prompt, and is skipped. Give it a `prompt` or a `prompt_file`."
    problems.warn(block.line, warning)
    return False


def set_to_start_at_gates(block: Parsed, defaults: Mapping[str, Any]) -> bool:
    """Edit a block that has no prompt, so that the work on its `branch` goes straight to its gates.

    Returns False, with the block unchanged, if it has no `branch` or no gate.
    """
    if not ("branch" in block.values and has_gate({**defaults, **block.values})):
        return False
    block.values["prompt"] = EXISTING_WORK
    # Unless the block itself says so, nobody has asked that this branch is changed or merged.
    block.values.setdefault("merge", "manual")
    if not block.values.get("follow"):
        block.values.setdefault("rounds", 1)
    return True


def _inherit(block: Parsed, defaults: Parsed) -> Parsed:
    """Return a block with the values of `[defaults]` added, and those that its other keys imply."""
    values = with_defaults(block.values, defaults.values)
    if values.get("runtime", "").startswith("acp:"):
        values.setdefault("headless", True)
    values.setdefault("approve", values.get("mode") == "plan")
    return replace(block, values=values, lines=defaults.lines | block.lines)


def _named_specs(
    blocks: Sequence[Parsed], stored: Sequence[Spec], taken: TakenNames, problems: Problems
) -> tuple[list[Spec], frozenset[str]]:
    """Return a `Spec` with a name and branch for each block, and the set of names that were derived."""
    # Explicit names are taken first, so that they win over derived ones wherever they stand in the file.
    explicit = [_take_explicit_name(block, taken, problems) for block in blocks]
    prompts = [b.values.get("prompt", "") for b, names in zip(blocks, explicit, strict=True) if not names]
    derived = derive_names(prompts, taken, stored)
    remaining = ({"name": name, "branch": name} for name in derived)
    specs = [Spec(**b.values | (names or next(remaining))) for b, names in zip(blocks, explicit, strict=True)]
    return specs, frozenset(derived)


def _take_explicit_name(block: Parsed, taken: TakenNames, problems: Problems) -> dict[str, Any]:
    """Check the name and branch that a block sets, add them to `taken`, and return them ({} if unset)."""
    name = block.values.get("name") or block.values.get("branch")
    if not name:
        return {}
    branch = block.values.get("branch", name)
    line = block.lines.get("name") or block.lines.get("branch", block.line)
    try:
        valid_branch(branch)
    except ValueError as error:
        problems.error(line, f"{quoted(name)} cannot be the branch too. {error} Rename it, or set `branch`.")
    if clash := taken.clash(name, branch):
        problems.error(line, clash)
    taken.add(name, branch)
    return {"name": name, "branch": branch}


def _resolve_links(spec: Spec, block: Parsed, own: Parsed, known: dict[str, str], problems: Problems) -> Spec:
    """Return `spec` with its `after` and `parent` resolved to task names, and report unknown ones.

    `own` is the task's block as it was written, and `block` is the same with the defaults applied.
    """

    def resolve(key: str, references: Sequence[str]) -> tuple[str, ...]:
        names = []
        for reference in references:
            name = _find_task(reference, known)
            if name is None and reference.lower() != "none":
                problems.error(block.lines.get(key, 0), _unknown_task_error(key, reference, known, problems))
            # `after = setup` in [defaults] is not meant for `setup` itself.
            elif name and (name != spec.name or key in own.values):
                names.append(name)
        return tuple(dict.fromkeys(names))

    parent = resolve("parent", [spec.parent] if spec.parent else [])
    return replace(spec, after=resolve("after", spec.after), parent=parent[0] if parent else None)


def _unknown_task_error(key: str, reference: str, known: dict[str, str], problems: Problems) -> str:
    # Each search reads every name, so there is none for errors that will not be shown.
    similar = closest(reference, known) if problems.error_count < MAX_SHOWN else None
    if similar:
        advice = f"Did you mean {quoted(known[similar])}?"
    elif key == "after":
        advice = "Use a task's name or branch, with commas between several."
    else:
        advice = "Use a task's name or branch."
    return f"`{key}` names {quoted(reference)}, but there is no such task. {advice}"


def _check_keys(spec: Spec, block: Parsed, known: dict[str, str], problems: Problems) -> None:
    """Report the mistakes that show only when a key is seen together with other keys or other tasks."""

    def error(key: str, message: str) -> None:
        problems.error(block.lines.get(key, block.line), message)

    for key, program in (("effort", spec.runtime), ("review_effort", spec.review_runtime or spec.runtime)):
        if program == "claude" and (effort := getattr(spec, key)) not in (None, *_CLAUDE_EFFORTS):
            said = f"`{key}` cannot be {quoted(effort)} for Claude."
            problems.error(block.lines.get(key, 0), f"{said} Use one of {', '.join(_CLAUDE_EFFORTS)}.")
    if spec.every and not 60 <= spec.every <= 86400:
        error("every", "`every` must be between 1m and 24h.")
    if spec.kind is Kind.RULE and not spec.max_per_hour:
        error("every" if spec.every else "on", "A standing rule needs `max_per_hour`. Add it.")
    if spec.screen and (spec.screen > 600 or spec.role != "overseer" or spec.kind is not Kind.RULE):
        error("screen", "`screen` is at most 10m, and only for a standing rule with `role = overseer`.")
    for path in spec.needs:
        if known.get(path, spec.name) != spec.name:
            advice = f"To wait for the task {quoted(path)}, use `after`."
            problems.warn(block.lines.get("needs", 0), f"`needs` lists files. {advice}")
    for key in _PATH_KEYS:
        if spaced := next((path for path in getattr(spec, key) if " " in path), None):
            advice = "If it is several, put commas between them."
            problems.warn(block.lines.get(key, 0), f"{quoted(spaced)} is read as one path. {advice}")


def _check_cycles(
    specs: Sequence[Spec], blocks: Sequence[Parsed], others: Sequence[Spec], problems: Problems
) -> None:
    """Report each cycle among the file's tasks and the `others`, which are stored already."""
    lines = {
        spec.name: block.lines.get("after") or block.lines.get("parent", block.line)
        for spec, block in zip(specs, blocks, strict=True)
    }
    children = {spec.name for spec in (*specs, *others) if spec.parent}
    for cycle in islice(_cycles([*specs, *others]), MAX_SHOWN):
        # The cycle is reported at, and listed from, its first task in the file.
        in_file = [(lines[name], index) for index, name in enumerate(cycle) if name in lines]
        line, start = min(in_file, default=(0, 0))
        names = [quoted(name) for name in cycle[start:] + cycle[: start + 1]]
        path = " -> ".join(names if len(names) <= 10 else [*names[:5], "...", *names[-4:]])
        advice = "Remove one `after`."
        if children.intersection(cycle):
            advice = (
                "Change an `after` or a `parent`: a parent waits for its children, who share its `after`."
            )
        problems.error(line, f"This is a cycle, in which no task can finish: {path}. {advice}")


def spellings(specs: Sequence[Spec]) -> dict[str, str]:
    """Map each way to refer to a task (its name, or its case-folded name or branch) to the task's name.

    A name wins over a branch, and a later task over an earlier one.
    """
    found = {folded(spec.branch): spec.name for spec in specs}
    found |= {folded(spec.name): spec.name for spec in specs}
    return found | {spec.name: spec.name for spec in specs}


def _find_task(reference: str, known: dict[str, str]) -> str | None:
    """Return the name of the task that `reference` means, or None. `known` comes from `spellings`."""
    return known.get(reference) or known.get(folded(reference))


def _cycles(specs: Sequence[Spec]) -> Iterator[list[str]]:
    """Yield each cycle as a list of names: each task waits for the next, and the last for the first."""
    waits = _waits(specs)
    while True:
        try:
            TopologicalSorter(waits).prepare()
        except CycleError as error:
            # graphlib lists the cycle in the opposite direction, and with its first step twice.
            steps = error.args[1][:0:-1]
        else:
            return
        names = [name for name, _ in groupby(name for name, _ in steps)]
        yield names[:-1] if len(names) > 1 and names[0] == names[-1] else names
        # Break this cycle, so that the next search finds another.
        for name in set(names):
            waits[name, "start"] = waits[name, "end"] = []


def _waits(specs: Sequence[Spec]) -> dict[tuple[str, str], list[tuple[str, str]]]:
    """Map each step to the steps that it waits for. A task has two steps, its "start" and its "end".

    Two are needed because a child may start once its parent may, while the parent ends after the child.
    """
    waits = defaultdict(list)
    for spec in specs:
        waits[spec.name, "end"].append((spec.name, "start"))
        waits[spec.name, "start"] += [(name, "end") for name in spec.after]
        if spec.parent:
            waits[spec.name, "start"].append((spec.parent, "start"))
            waits[spec.parent, "end"].append((spec.name, "end"))
    return waits
