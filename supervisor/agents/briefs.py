"""The brief of a task's agent: the standing instructions that it gets before the task's own prompt."""

from collections.abc import Sequence
from pathlib import Path

from supervisor.config import library
from supervisor.files import template
from supervisor.guard import protected_paths
from supervisor.learnings import memory_files
from supervisor.model import Spec, Task
from supervisor.runtimes.registry import runtime
from supervisor.text import bullets


def for_agent(root: Path, task: Task, worktree: Path) -> str:
    """Return the brief of a task's own agent, without the project's memory."""
    spec, parts = task.spec, [template("briefs/common.md")]
    if not is_read_only(root, task):
        parts.append(_gates_brief(spec))
    if spec.folder:
        parts.append(template("briefs/folder.md").format(folder=spec.folder, top=worktree))
    if spec.parent or spec.delegate:
        parts.append(template("briefs/team.md"))
    if spec.delegate:
        parts.append(template("briefs/delegation.md").format(roles=", ".join(spec.delegate)))
    if spec.sandbox:
        parts.append(template("briefs/sandbox.md"))
    if task.role:
        parts.append(library.load_role(root, task.role).brief)
    return "\n\n".join(parts)


def is_read_only(root: Path, task: Task) -> bool:
    """Whether a task's role forbids it to write. Plan mode does so only until the plan is approved."""
    return task.role is not None and task.spec.mode != "plan" and library.load_role(root, task.role).read_only


def _gates_brief(spec: Spec) -> str:
    """Return what an agent is told about the gates that its work must pass."""
    scripts = protected_paths.scripts(spec.check or "", spec.folder or "")
    where = f"in {spec.folder}" if spec.folder else "at the top of your worktree"
    guarded = ", ".join([*spec.protect, *scripts, *(glob.lstrip("/") for glob in protected_paths.ALWAYS)])
    gates = [
        spec.files and f"You may change only these paths: {', '.join(spec.files)}",
        spec.produces and f"These files must exist: {', '.join(spec.produces)}",
        spec.check and f"This command must pass {where}: {spec.check}",
        spec.review and f"It is reviewed by: {', '.join(spec.review)}",
        f"A change to what a check runs, or to these paths, waits for the user's approval: {guarded}",
        "Commit no keys, caches, logs or files over 10 MB, and undo nothing that others have landed.",
    ]
    return template("briefs/gates.md").strip().format(gates=bullets([gate for gate in gates if gate]))


def memory(worktree: Path, spec: Spec) -> tuple[str, list[str]]:
    """Return the memory files that an agent would not load itself, as text to add to its brief.

    The list has those among them that the agent must be kept from loading too.
    """
    if not runtime(spec.runtime).PROFILE.reads_memory:
        return _as_text(worktree, memory_files.memory_files(worktree)), []
    if not spec.folder:
        return "", []
    # To Claude, an import from above its folder is external: it asks in a window, and else skips it.
    importing = memory_files.importing_files(worktree)
    return _as_text(worktree, memory_files.with_imports(worktree, importing)), list(importing)


def _as_text(worktree: Path, names: Sequence[str]) -> str:
    found = [name for name in names if (worktree / name).is_file()]
    texts = {(worktree / name).read_text(errors="replace"): name for name in found}
    return "".join(f"\n\nThe project's memory, from {name}:\n\n{text}" for text, name in texts.items())
