"""What a screen offers to do with a task. Each offer is the method of `Supervisor` that has its name."""

import re
from dataclasses import dataclass
from typing import Any

from supervisor.board import discarding, starting
from supervisor.config import envfile
from supervisor.git.remotes import Remotes
from supervisor.model import HALTED, LIVE, PENDING, Kind, State, Task
from supervisor.project.project import Project
from supervisor.tasks import lifecycle, merge_queue, readiness


@dataclass(frozen=True)
class Offer:
    label: str
    key: str  # the web UI's shortcut
    explanation: str


OFFERS = {
    "start": Offer("Start", "g", "Start this draft, or this milestone's drafts"),
    "merge": Offer("Merge", "m", "Land it, once the result passes its checks. M also pushes"),
    "resume": Offer("Resume", "r", "Continue in the same worktree and conversation"),
    "restore": Offer("Restore", "u", "Undo its last clean, discard or redo"),
    "done": Offer("Mark done", "d", "Send its work to its gates as it is"),
    "pr": Offer("Pull request", "P", "Push it, and open or update its pull request"),
    "sync": Offer("Sync", "U", "Bring it up to date with its target"),
    "stop": Offer("Stop", "S", "End its agent; its work is kept"),
    "clean": Offer("Clean", "C", "Remove its window, worktree and branch"),
    "redo": Offer("Redo", "R", "Start over from today's base"),
    "discard": Offer("Discard", "D", "Stop it, and throw its work away"),
}


def for_task(project: Project, task: Task) -> list[str]:
    """Return the names of the offers that make sense for a task now, the most likely first."""
    store, state = project.store, task.state
    has_agent = task.kind not in (Kind.MILESTONE, Kind.RULE)
    may_redo = has_agent and not task.attempt_of and (state is not State.DRAFT or task.worktree)
    if task.cleaned:
        return ["restore", "redo"] if may_redo else ["restore"]
    is_finished = state is State.DONE or merge_queue.was_given_up(store, task)
    is_mergeable = is_finished and not (task.in_merge_queue or task.attempt_of or task.planning)
    has_work = is_mergeable and readiness.has_work(task)
    is_unfinished = state in HALTED or (state is State.WAITING and not lifecycle.is_at_gates(store, task))
    wanted = {
        "start": not (task.needs_approval or task.kind is Kind.RULE)
        and any(each.spec.prompt for each in starting.drafts_of(project, task)),
        "merge": is_mergeable,
        "resume": state in HALTED,
        "restore": discarding.earlier_version(project, task),
        "done": task.prepared and (is_unfinished or (task.claimed_by and state is State.WORKING)),
        "pr": has_work and task.target and Remotes(project.root).names,
        "sync": has_work and task.target,
        "stop": state in LIVE | PENDING or task.in_merge_queue,
        "clean": state is State.MERGED,
        "redo": may_redo,
        "discard": state is not State.MERGED,
    }
    return [name for name in OFFERS if wanted[name]]


def merge_form(project: Project, name: str) -> dict[str, bool]:
    """Return what a screen's merge needs: a branch's name if the task has no target, and a choice to push."""
    store = project.store
    return {
        "needs_target": merge_queue.target_of(store, store.named(name)) is None,
        "can_push": not store.settings().push and bool(Remotes(project.root).names),
    }


def with_undo_hint(action: str, done: dict[str, Any]) -> dict[str, Any]:
    """Add to what `Supervisor.perform` has returned the way back, as a screen removes work without asking."""
    hint = "\nRestore undoes that." if action in ("clean", "discard", "redo") else ""
    return done | {"summary": done["summary"] + hint}


def without_flags(text: str) -> str:
    """Reword an error's advice for a screen, which has no flags and no command to run again."""
    text = re.sub(r"[Pp]ass `--billing (\w+)`", rf"put `{envfile.CHOICE}=\1` in .env", text)
    return text.replace("run this again", "try again")
