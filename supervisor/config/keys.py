"""The table of the keys of a task file: how each is parsed, and the rules that apply to it.

The parser, the flags of `add`, the MCP tools and the API's permission checks all read this table.
To add a task key, add a row here and a field to `Spec`. Default values are those of `Spec` and `Settings`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from supervisor.config import values
from supervisor.config.names import valid_base, valid_branch, valid_name
from supervisor.config.problems import closest
from supervisor.config.values import choice, list_of, optional, whole
from supervisor.model import Spec


class AfterStart(Enum):
    """Whether a key may still change once its task has started, and by what means."""

    FIXED = auto()  # it can no longer change
    GATE = auto()  # it sets up the gates or the merge; `task edit` or an edited task file changes it
    LIMIT = auto()  # a limit, the priority or `setup`; it changes by the same two means
    EDIT_ONLY = auto()  # only `task edit` changes it


class MaySet(Enum):
    """Whether an agent may set a key on a task that the agent adds."""

    NEVER = auto()
    IF_UNSET = auto()  # only where no value applies yet, so that the agent cannot loosen a limit
    ALWAYS = auto()


@dataclass(frozen=True)
class Key:
    """One key of a task file. The flags' defaults are closed: a key that sets none is the most restricted."""

    name: str
    help: str
    # Turns text that is not empty into the value. Its ValueError says what to write instead.
    parse: Callable[[str], Any]

    # What kind of value the key has.
    text: bool = False  # free text, which keeps its quotes and `#`, and may span several lines
    switch: bool = False  # yes or no, so its command-line flag takes no value
    duration: bool = False  # a number of seconds
    paths: bool = False  # a list of paths or globs
    command: bool = False  # a shell command
    names_program: bool = False  # an agent program; a value with ":" is a command line
    names_task: bool = False  # identifies one task, so `[defaults]` cannot set it
    links_tasks: bool = False  # refers to other tasks
    takes_goal: bool = False  # a pipeline replaces `{goal}` in it with the text of the goal
    vendor_specific: bool = False  # `[defaults]` passes it only to tasks with the default runtime

    # Who may set a task key, and when.
    after_start: AfterStart = AfterStart.FIXED
    # For the user's own assistant. If it sets a key that it may not, the new task waits for the user's
    # approval. IF_UNSET means that `[defaults]` does not set the key.
    assistant: MaySet = MaySet.NEVER
    assistant_edits: bool = False  # the assistant may change the key on an existing task
    # For a lead that adds a child. If it sets a key that it may not, the child is refused.
    # IF_UNSET means that the lead has no value of its own.
    lead: MaySet = MaySet.NEVER
    inherited: bool = True  # a lead's child gets the lead's value


def _table(*keys: Key) -> dict[str, Key]:
    return {key.name: key for key in keys}


def _folder(text: str) -> str | None:
    """Parse a folder of the repository. The top is None."""
    if text.startswith(("/", "~")) or not text.isprintable() or {"..", ".git"} & set(text.split("/")):
        raise ValueError("Name a folder inside the repository, from its top, such as packages/web.")
    return "/".join(part for part in text.split("/") if part not in ("", ".")) or None


_GATE, _LIMIT, _EDIT_ONLY = AfterStart.GATE, AfterStart.LIMIT, AfterStart.EDIT_ONLY
_ALWAYS, _IF_UNSET = MaySet.ALWAYS, MaySet.IF_UNSET

# Each row first says what the key is, and then, on a line of its own, who may set it.
# fmt: off
TASK_KEYS = _table(
    Key("prompt", "The job.", str, text=True, takes_goal=True,
        assistant=_ALWAYS, assistant_edits=True, lead=_ALWAYS, inherited=False),
    Key("prompt_file", "A file that holds the prompt.", str,
        assistant=_ALWAYS, inherited=False),
    Key("name", "The task's name.", valid_name, names_task=True,
        assistant=_ALWAYS, lead=_ALWAYS, inherited=False),
    Key("branch", "The branch to work on.", valid_branch, names_task=True,
        assistant=_ALWAYS, inherited=False),
    Key("model", "A model's alias or id.", optional(values.model), vendor_specific=True,
        after_start=_EDIT_ONLY, assistant=_ALWAYS, assistant_edits=True, lead=_ALWAYS),
    Key("effort", "How hard the model thinks. For Claude: low, medium, high, xhigh or max.",
        optional(values.lower_word), vendor_specific=True,
        after_start=_EDIT_ONLY, assistant=_ALWAYS, assistant_edits=True, lead=_ALWAYS),
    Key("runtime", "The agent program.", values.runtime, names_program=True,
        assistant=_ALWAYS),
    Key("mode", "normal, or plan for a task that changes nothing.", choice("normal", "plan"),
        assistant=_ALWAYS, inherited=False),
    Key("permissions", "Claude Code's permission mode for a normal task: acceptEdits, auto, "
        "bypassPermissions, default, dontAsk or manual.", values.permissions, vendor_specific=True),
    Key("allow", "Command prefixes that need no judge, with commas.", values.command_prefixes,
        after_start=_LIMIT),
    Key("sandbox", "Confine the agent's commands, `setup`, `check` and commit hooks.", values.switch,
        switch=True, after_start=_LIMIT),
    Key("sandbox_write", "More paths that may be written in the sandbox, with commas.",
        list_of(values.absolute_path), after_start=_LIMIT),
    Key("sandbox_hosts", "More hosts that the agent may reach from the sandbox, with commas.",
        list_of(values.host), after_start=_LIMIT),
    Key("headless", "Run without a window.", values.switch, switch=True,
        assistant=_ALWAYS),
    Key("base", "Where to branch from, and the merge target.", optional(valid_base),
        assistant=_ALWAYS, inherited=False),
    # Only the user sets it, as it decides what a `check` tests.
    Key("folder", "Where in the worktree the agent, `setup` and `check` start.", optional(_folder)),
    Key("setup", "A command that readies the worktree.", optional(str), text=True, command=True,
        after_start=_LIMIT),
    Key("after", "Tasks that must finish first, with commas.", values.items, links_tasks=True,
        assistant=_ALWAYS, assistant_edits=True, lead=_ALWAYS, inherited=False),
    Key("parent", "The task that this one is part of.", str, links_tasks=True,
        after_start=_EDIT_ONLY, assistant=_ALWAYS, assistant_edits=True, inherited=False),
    Key("priority", "1 (first) to 5.", whole(1, 5),
        after_start=_LIMIT, assistant=_ALWAYS, assistant_edits=True, lead=_ALWAYS),
    Key("context", "Text that children inherit.", optional(str), text=True, takes_goal=True,
        after_start=_EDIT_ONLY, assistant=_ALWAYS, assistant_edits=True, lead=_ALWAYS, inherited=False),
    Key("role", "The agent's role.", optional(values.word),
        assistant=_ALWAYS, assistant_edits=True, lead=_ALWAYS, inherited=False),
    Key("delegate", "Roles that it may hand work to, with commas.", values.roles,
        after_start=_EDIT_ONLY, assistant=_ALWAYS, lead=_ALWAYS, inherited=False),
    Key("files", "Globs that it may change, with commas.", list_of(values.glob), paths=True,
        after_start=_GATE, assistant=_IF_UNSET, lead=_IF_UNSET),
    Key("protect", "More globs whose change needs your approval, with commas.", list_of(values.glob),
        paths=True, after_start=_GATE, assistant=_IF_UNSET, lead=_IF_UNSET),
    Key("needs", "Files that must exist before it starts, with commas.", list_of(values.glob), paths=True,
        after_start=_GATE, assistant=_ALWAYS, lead=_ALWAYS, inherited=False),
    Key("produces", "Files that must exist when it ends, with commas.", list_of(values.glob), paths=True,
        after_start=_GATE, assistant=_ALWAYS, lead=_ALWAYS, inherited=False),
    Key("check", "A command that must pass.", optional(str), text=True, command=True,
        after_start=_GATE),
    Key("check_timeout", "How long the check may take.", values.period, duration=True,
        after_start=_GATE, assistant=_ALWAYS),
    Key("review", "Roles that review the work, with commas; or yes or no.", values.reviewers,
        after_start=_GATE, assistant=_IF_UNSET, lead=_IF_UNSET),
    Key("review_model", "The reviewers' model.", optional(values.model),
        after_start=_GATE, assistant=_ALWAYS),
    Key("review_effort", "How hard the reviewers' model thinks.", optional(values.lower_word),
        after_start=_GATE, assistant=_ALWAYS),
    Key("review_runtime", "The reviewers' agent program.", optional(values.runtime), names_program=True,
        after_start=_GATE, assistant=_ALWAYS),
    Key("approve", "Wait for your approval.", values.switch, switch=True,
        after_start=_GATE, assistant=_IF_UNSET),
    Key("rounds", "How many times the work may go through the gates, the first included.", whole(1),
        after_start=_LIMIT, assistant=_IF_UNSET),
    Key("merge", "When it is done: wait for `merge` (manual), land (auto) or open a pull request (pr).",
        choice("manual", "auto", "pr"),
        after_start=_GATE, inherited=False),
    Key("follow", "Hand its pull request's failed checks and comments to the agent, and push the fixes.",
        values.switch, switch=True, after_start=_LIMIT, inherited=False),
    Key("attempts", "Competing attempts: a count, or models with commas.", values.attempts,
        assistant=_ALWAYS, inherited=False),
    Key("budget", "Dollars that it may spend, children included.", optional(values.dollars),
        after_start=_LIMIT, assistant=_IF_UNSET, lead=_ALWAYS, inherited=False),
    Key("timeout", "How long it may take: 90s, 30m, 2h.", optional(values.period), duration=True,
        after_start=_LIMIT, assistant=_IF_UNSET, lead=_IF_UNSET),
    Key("retries", "Restarts after a crash.", whole(0),
        after_start=_LIMIT, assistant=_IF_UNSET),
    Key("every", "Make it a standing rule with this interval.", optional(values.period), duration=True,
        assistant=_ALWAYS, inherited=False),
    Key("on", "Make it a standing rule for task-done, task-failed or merged.",
        optional(choice("task-done", "task-failed", "merged")),
        assistant=_ALWAYS, inherited=False),
    Key("max_per_hour", "How often a standing rule may fire.", optional(whole(1)),
        assistant=_ALWAYS, inherited=False),
    Key("watch", "Globs of the task names that a standing rule concerns, with commas.", values.items,
        assistant=_ALWAYS, inherited=False),
    Key("max_interruptions", "How often an overseer may interrupt in an hour.", optional(whole(0)),
        assistant=_ALWAYS, inherited=False),
    Key("screen", "How long an overseer may hold routine alerts back, up to 10m.",
        optional(values.period), duration=True,
        assistant=_ALWAYS, inherited=False),
)
# fmt: on

NAME_KEYS = [key.name for key in TASK_KEYS.values() if key.names_task]

SETTING_KEYS = _table(
    Key("max_parallel", "Agents that work at once. An idle one does not count.", whole(1)),
    Key("stagger", "The pause between launches.", values.seconds, duration=True),
    Key("gatekeeper", "The model that answers permission requests, or off.", values.gatekeeper),
    Key("worktrees", "The folder that holds the worktrees.", optional(str)),
    Key("merge_strategy", "How work lands: merge, squash or rebase.", choice("merge", "squash", "rebase")),
    Key("merge_batch", "Tasks that are checked and landed together.", whole(1)),
    Key("push", "Start from the remote's branch, land on it, and push.", values.switch, switch=True),
    Key("max_checks", "Checks and setups that run at once on this machine.", whole(1)),
    Key(
        "cluster", "The address of a Dask scheduler, whose workers run the checks.", optional(values.cluster)
    ),
    Key(
        "cluster_files", "Globs of the ignored files that are sent to the workers, with commas.", list_of(str)
    ),
    Key("daily_budget", "Dollars that all tasks may spend in a day.", optional(values.dollars)),
    Key("spend_breaker", "Pause when an hour costs this many times the usual.", optional(values.factor)),
    Key("max_depth", "Levels of delegation.", whole(0)),
    Key("max_children", "Children that one task may add.", whole(0)),
    Key("stall_after", "The silence after which an agent counts as stalled.", values.period, duration=True),
    Key("notify", "A command to run when something needs you.", optional(str), text=True, command=True),
    Key("wait_for_reset", "Wait for a usage limit to reset.", values.switch, switch=True),
)


def _variable_name(text: str) -> str:
    if not (text.isascii() and text.isidentifier()):
        raise ValueError("List only the variables' names, and set their values in the environment or .env.")
    return text


RUNTIME_KEYS = _table(
    Key("command", "The command line that runs the agent.", str, text=True, command=True),
    Key("env", "Secret variables that this runtime gets.", list_of(_variable_name)),
)

# The keys that each kind of block accepts.
BLOCK_KEYS: Mapping[str, Mapping[str, Key]] = {
    "task": TASK_KEYS,
    "defaults": TASK_KEYS,
    "supervisor": SETTING_KEYS,
    "runtime": RUNTIME_KEYS,
}

# Other spellings that are accepted.
_ALIASES = {"depends": "after", "depends_on": "after"}
# Other tools' words for our keys. They are errors, as ignoring one would start work too early,
# or with too few limits.
_SYNONYMS = {
    **dict.fromkeys(("depends", "deps", "dependencies", "requires", "blocked_by", "wait_for"), "after"),
    **dict.fromkeys(("plan", "readonly", "read_only"), "mode"),
    **dict.fromkeys(("parallel", "concurrency", "max_agents"), "max_parallel"),
}


def with_defaults(own: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values in `own`, and the `defaults` for the keys that it lacks.

    If `own` names another runtime, it does not get keys such as `model`, which mean nothing to that vendor.
    """
    runtime = defaults.get("runtime", Spec.runtime)
    if own.get("runtime", runtime) != runtime:
        defaults = {key: value for key, value in defaults.items() if not TASK_KEYS[key].vendor_specific}
    return {**defaults, **own}


def non_default_values(spec: Spec) -> dict[str, Any]:
    """Return the keys of a task whose values differ from those that it would have if nothing set them."""
    unset = Spec("", "", approve=spec.mode == "plan")
    return {key: value for key, value in vars(spec).items() if value != getattr(unset, key)}


def has_gate(keys: Mapping[str, object]) -> bool:
    """Whether these keys, parsed or as they were written, ask for a check, a review or an approval."""
    given = (keys.get(name) for name in ("check", "review", "approve"))
    return any(value and str(value).strip().lower() not in ("no", "none", "false", "off") for value in given)


def key_name(written: str) -> str:
    """Return the standard spelling of a key: `Max-Parallel` and `max parallel` become `max_parallel`."""
    name = "_".join(written.lower().replace("-", " ").split())
    return _ALIASES.get(name, name)


@lru_cache(maxsize=256)
def similar_key(name: str, kind: str) -> str | None:
    """Return the key that the unknown key `name`, in a block of this kind, was probably meant to be."""
    for keys in (BLOCK_KEYS[kind], TASK_KEYS | SETTING_KEYS):
        if match := closest(name, [*keys, *_SYNONYMS]):
            return _SYNONYMS.get(match, match)
    # The name may contain a key, as `model_name` does. `on` does not count: it is also in `created_on`.
    return next((part for part in name.split("_") if part in BLOCK_KEYS[kind] and part != "on"), None)
