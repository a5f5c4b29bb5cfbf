"""The one description of the keys. Their defaults are those of `Spec` and `Settings`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from supervisor.config import values
from supervisor.config.names import valid_base, valid_branch, valid_name
from supervisor.config.problems import closest
from supervisor.config.values import choice, list_of, optional, whole


@dataclass(frozen=True)
class Key:
    name: str
    help: str
    parse: Callable[[str], Any]  # takes text that is not empty; a ValueError says what to write instead
    text: bool = False  # keeps its quotes and `#`, and may go on over several lines
    switch: bool = False


def _table(*keys: Key) -> dict[str, Key]:
    return {key.name: key for key in keys}


TASK_KEYS = _table(
    Key("prompt", "The job.", str, text=True),
    Key("prompt_file", "A file that holds the prompt.", str),
    Key("name", "The task's name.", valid_name),
    Key("branch", "The branch to work on.", valid_branch),
    Key("model", "A model's alias or id.", optional(values.model)),
    Key("effort", "How hard the model thinks.", optional(values.lower_word)),
    Key("runtime", "The agent program.", values.runtime),
    Key("mode", "normal, or plan for a task that changes nothing.", choice("normal", "plan")),
    Key("permissions", "Claude Code's permission mode for a normal task.", values.permissions),
    Key("headless", "Run without a window.", values.switch, switch=True),
    Key("base", "Where to branch from, and the merge target.", optional(valid_base)),
    Key("setup", "A command that readies the worktree.", optional(str), text=True),
    Key("after", "Tasks that must finish first, with commas.", values.items),
    Key("parent", "The task that this one is part of.", str),
    Key("priority", "1 (first) to 5.", whole(1, 5)),
    Key("context", "Text that children inherit.", optional(str), text=True),
    Key("role", "The agent's role.", optional(values.word)),
    Key("delegate", "Roles that it may hand work to, with commas.", values.roles),
    Key("files", "Globs that it may change, with commas.", list_of(values.glob)),
    Key("needs", "Files that must exist before it starts, with commas.", list_of(values.glob)),
    Key("produces", "Files that must exist when it ends, with commas.", list_of(values.glob)),
    Key("check", "A command that must pass.", optional(str), text=True),
    Key("check_timeout", "How long the check may take.", values.period),
    Key("review", "Roles that review the work, with commas; or yes or no.", values.reviewers),
    Key("review_model", "The reviewers' model.", optional(values.model)),
    Key("review_runtime", "The reviewers' agent program.", optional(values.runtime)),
    Key("approve", "Wait for your approval.", values.switch, switch=True),
    Key("rounds", "Tries at passing the gates, the first included.", whole(1)),
    Key("merge", "manual, auto or pr.", choice("manual", "auto", "pr")),
    Key("attempts", "Competing tries: a count, or models with commas.", values.attempts),
    Key("budget", "Dollars that it may spend, children included.", optional(values.dollars)),
    Key("timeout", "How long it may take: 90s, 30m, 2h.", optional(values.period)),
    Key("retries", "Restarts after a crash.", whole(0)),
    Key("every", "Make it a standing rule with this interval.", optional(values.period)),
    Key(
        "on",
        "Make it a standing rule for task-done, task-failed or merged.",
        optional(choice("task-done", "task-failed", "merged")),
    ),
    Key("max_per_hour", "How often a standing rule may fire.", optional(whole(1))),
    Key("watch", "Globs of the task names that a standing rule concerns, with commas.", values.items),
    Key("max_interruptions", "How often an overseer may interrupt in an hour.", optional(whole(0))),
    Key("screen", "How long an overseer may hold routine alerts back, up to 10m.", optional(values.period)),
)

SETTING_KEYS = _table(
    Key("max_parallel", "Agents that work at once.", whole(1)),
    Key("stagger", "The pause between launches.", values.seconds),
    Key("gatekeeper", "The model that answers permission requests, or off.", values.gatekeeper),
    Key("worktrees", "The folder that holds the worktrees.", optional(str)),
    Key("merge_strategy", "merge, squash or rebase.", choice("merge", "squash", "rebase")),
    Key("daily_budget", "Dollars that all tasks may spend in a day.", optional(values.dollars)),
    Key("spend_breaker", "Pause when an hour costs this many times the usual.", optional(values.factor)),
    Key("max_depth", "Levels of delegation.", whole(0)),
    Key("max_children", "Children that one task may add.", whole(0)),
    Key("stall_after", "The silence after which an agent counts as stalled.", values.period),
    Key("notify", "A command to run when something needs you.", optional(str), text=True),
    Key("wait_for_reset", "Wait for a usage limit to reset.", values.switch, switch=True),
)

RUNTIME_KEYS = _table(Key("command", "The command line that runs the agent.", str, text=True))

BLOCK_KEYS: Mapping[str, Mapping[str, Key]] = {
    "task": TASK_KEYS,
    "defaults": TASK_KEYS,
    "supervisor": SETTING_KEYS,
    "runtime": RUNTIME_KEYS,
}

_ALIASES = {"depends": "after", "depends_on": "after"}
# Other tools' words for our keys. Ignoring one would start work too early, or with too few limits.
_SYNONYMS = {
    **dict.fromkeys(("depends", "deps", "dependencies", "requires", "blocked_by", "wait_for"), "after"),
    **dict.fromkeys(("plan", "readonly", "read_only"), "mode"),
    **dict.fromkeys(("parallel", "concurrency", "max_agents"), "max_parallel"),
}


def key_name(written: str) -> str:
    """`Max-Parallel` and `max parallel` are `max_parallel`."""
    name = "_".join(written.lower().replace("-", " ").split())
    return _ALIASES.get(name, name)


@lru_cache(maxsize=256)
def similar_key(name: str, kind: str) -> str | None:
    """The key that an unknown one, in a block of this kind, was probably meant to be."""
    for keys in (BLOCK_KEYS[kind], TASK_KEYS | SETTING_KEYS):
        if match := closest(name, [*keys, *_SYNONYMS]):
            return _SYNONYMS.get(match, match)
    # As in `model_name`. Not `on`, which is also in `created_on`.
    return next((part for part in name.split("_") if part in BLOCK_KEYS[kind] and part != "on"), None)
