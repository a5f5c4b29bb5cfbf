"""Makes whole tasks of parsed blocks: defaults, names, links, and the checks that span keys or tasks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from supervisor.config.entries import Parsed
from supervisor.config.graph import cycles, find_task, spellings
from supervisor.config.keys import TASK_KEYS
from supervisor.config.names import TakenNames, derive_names, valid_branch
from supervisor.config.problems import SHOWN, Problems, closest, quoted
from supervisor.model import Spec

_CLAUDE_EFFORTS = ("low", "medium", "high", "xhigh", "max")
_PATH_KEYS = [key.name for key in TASK_KEYS.values() if key.paths]
_VENDOR_KEYS = {key.name for key in TASK_KEYS.values() if key.vendor_specific}


def build_specs(
    own: Sequence[Parsed], defaults: Parsed, stored: Sequence[Spec], claims: TakenNames, problems: Problems
) -> tuple[tuple[Spec, ...], frozenset[str]]:
    """The tasks, and the names that were derived. No task may take what is in `claims`."""
    parents = _parents(own, defaults, stored)
    own = [block for block in own if _is_a_task(block, defaults, parents, problems)]
    blocks = [_inherit(block, defaults) for block in own]
    specs, unnamed = _named(blocks, stored, claims, problems)
    defined = {spec.name for spec in specs}
    others = [spec for spec in stored if spec.name not in defined]
    known = spellings([*others, *specs])
    for index, block in enumerate(blocks):
        specs[index] = _linked(specs[index], block, own[index], known, problems)
        _check_keys(specs[index], block, known, problems)
    _check_cycles(specs, blocks, others, problems)
    return tuple(specs), unnamed


def _parents(own: Sequence[Parsed], defaults: Parsed, stored: Sequence[Spec]) -> dict[str, str]:
    named = [block.values.get("parent") for block in (*own, defaults)] + [spec.parent for spec in stored]
    return spellings([Spec(name, name) for name in named if name])


def _is_a_task(block: Parsed, defaults: Parsed, parents: dict[str, str], problems: Problems) -> bool:
    names = [block.values[key] for key in ("name", "branch") if key in block.values]
    if "prompt" in block.values or block.faulty or any(find_task(name, parents) for name in names):
        return True
    if not block.values:
        problems.warn(block.line, "This task is empty, and is skipped. Give it a prompt.")
        return False
    if "prompt" in defaults.values or defaults.faulty:
        return True
    if block.lines == {"name": block.line}:
        problems.warn(block.line, f"Task {quoted(names[0])} is empty, and is skipped. Give it a prompt.")
        return False
    problems.error(block.line, "This task has no prompt. Give it a `prompt` or a `prompt_file`.")
    return True


def _inherit(block: Parsed, defaults: Parsed) -> Parsed:
    inherited = defaults.values
    default_runtime = inherited.get("runtime", "claude")
    if block.values.get("runtime", default_runtime) != default_runtime:
        # One vendor's model means nothing to another.
        inherited = {key: value for key, value in inherited.items() if key not in _VENDOR_KEYS}
    values = inherited | block.values
    if values.get("runtime", "").startswith("acp:"):
        values.setdefault("headless", True)
    values.setdefault("approve", values.get("mode") == "plan")
    return replace(block, values=values, lines=defaults.lines | block.lines)


def _named(
    blocks: Sequence[Parsed], stored: Sequence[Spec], claims: TakenNames, problems: Problems
) -> tuple[list[Spec], frozenset[str]]:
    # Explicit names are claimed first, so that they win over slugs wherever they stand.
    explicit = [_claim(block, claims, problems) for block in blocks]
    prompts = [b.values.get("prompt", "") for b, names in zip(blocks, explicit, strict=True) if not names]
    derived = derive_names(prompts, claims, stored)
    remaining = iter(derived)
    naming = [names or dict.fromkeys(("name", "branch"), next(remaining)) for names in explicit]
    specs = [Spec(**block.values | names) for block, names in zip(blocks, naming, strict=True)]
    return specs, frozenset(derived)


def _claim(block: Parsed, claims: TakenNames, problems: Problems) -> dict[str, Any]:
    name = block.values.get("name") or block.values.get("branch")
    if not name:
        return {}
    branch = block.values.get("branch", name)
    line = block.lines.get("name") or block.lines.get("branch", block.line)
    try:
        valid_branch(branch)
    except ValueError as error:
        problems.error(line, f"{quoted(name)} cannot be the branch too. {error} Rename it, or set `branch`.")
    if clash := claims.clash(name, branch):
        problems.error(line, clash)
    claims.add(name, branch)
    return {"name": name, "branch": branch}


def _linked(spec: Spec, block: Parsed, own: Parsed, known: dict[str, str], problems: Problems) -> Spec:
    def resolve(key: str, references: Sequence[str]) -> tuple[str, ...]:
        names = []
        for reference in references:
            name = find_task(reference, known)
            if name is None and reference.lower() != "none":
                problems.error(block.lines.get(key, 0), _unknown_task(key, reference, known, problems))
            # `after = setup` in [defaults] is not meant for `setup` itself.
            elif name and (name != spec.name or key in own.values):
                names.append(name)
        return tuple(dict.fromkeys(names))

    parent = resolve("parent", [spec.parent] if spec.parent else [])
    return replace(spec, after=resolve("after", spec.after), parent=parent[0] if parent else None)


def _unknown_task(key: str, reference: str, known: dict[str, str], problems: Problems) -> str:
    # Each search reads every name, so there is none for errors that will not be shown.
    similar = closest(reference, known) if problems.error_count < SHOWN else None
    advice = "Use a task's name or branch" + (", with commas between several." if key == "after" else ".")
    advice = f"Did you mean {quoted(known[similar])}?" if similar else advice
    return f"`{key}` names {quoted(reference)}, but there is no such task. {advice}"


def _rule_faults(spec: Spec) -> Iterator[tuple[str, str]]:
    if spec.every and not 60 <= spec.every <= 86400:
        yield "every", "`every` must be between 1m and 24h."
    if spec.is_rule and not spec.max_per_hour:
        yield "every" if spec.every else "on", "A standing rule needs `max_per_hour`. Add it."
    if spec.screen and (spec.screen > 600 or spec.role != "overseer" or not spec.is_rule):
        yield "screen", "`screen` is at most 10m, and only for a standing rule with `role = overseer`."


def _check_keys(spec: Spec, block: Parsed, known: dict[str, str], problems: Problems) -> None:
    if spec.runtime == "claude" and spec.effort not in (None, *_CLAUDE_EFFORTS):
        said = f"`effort` cannot be {quoted(spec.effort or '')} for Claude."
        problems.error(block.lines.get("effort", 0), f"{said} Use one of {', '.join(_CLAUDE_EFFORTS)}.")
    for key, fault in _rule_faults(spec):
        problems.error(block.lines.get(key, block.line), fault)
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
    lines = {
        spec.name: block.lines.get("after") or block.lines.get("parent", block.line)
        for spec, block in zip(specs, blocks, strict=True)
    }
    children = {spec.name for spec in (*specs, *others) if spec.parent}
    for cycle in islice(cycles([*specs, *others]), SHOWN):
        line, start = min(((lines[name], i) for i, name in enumerate(cycle) if name in lines), default=(0, 0))
        names = [quoted(name) for name in cycle[start:] + cycle[: start + 1]]
        path = " -> ".join(names if len(names) <= 10 else [*names[:5], "...", *names[-4:]])
        advice = "Remove one `after`."
        if children.intersection(cycle):
            advice = (
                "Change an `after` or a `parent`: a parent waits for its children, who share its `after`."
            )
        problems.error(line, f"This is a cycle, in which no task can finish: {path}. {advice}")
