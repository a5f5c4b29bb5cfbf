"""What each field of the JSON means. `tests/test_docs.py` compares this with what the commands print."""

from supervisor.config.keys import TASK_KEYS

TASK = {
    "name": "The task's name",
    "state": "Its [state](#states)",
    "reason": "Why it is in that state, in words",
    "since": "When it entered that state",
    "branch": "Its branch",
    "worktree": "The path of its worktree, or null if it has none",
    "port": "Its `SUPERVISOR_PORT`",
    "runtime": "Its agent program",
    "model": "Its model, or null",
    "mode": "`normal` or `plan`",
    "role": "Its role, or null",
    "priority": "1 (first) to 5",
    "parent": "The task that it is part of, or null",
    "after": "The tasks that it waits for",
    "headless": "Whether it runs without a window",
    "sandbox": "Whether it is confined",
    "claimed_by": "Who has claimed it, or null",
    "cleaned": "Whether it has been cleaned",
    "result": "Its agent's account of the work, or null",
    "cost_usd": "What it has cost, or null if that is unknown",
    "pull_request": "The URL of its pull request, or null",
    "overlaps": "The other tasks that change the same files, and whether git could not merge the two",
}
ITEM = {
    "id": "The number that `approve` and `reject` take",
    "kind": "Its [kind](running.md#the-inbox)",
    "task": "The task that it concerns, or null",
    "text": "All that it says",
    "at": "When it was raised",
    "repeats": "How often it was raised",
    "command": "The command that answers it",
    "alternative": "Another command that answers it, such as one that says no, or null",
    "actions": "What a screen offers for it, such as `approve` and `reject`",
}
ROW = {key: TASK[key] for key in ("name", "state", "reason", "result", "pull_request", "cost_usd")} | {
    "cost": "The cost in words: `?` if it is unknown, and with `+` if part of it is",
    "diff": "The size of its changes, or null",
    "check": "Its latest check, with `run`, `passed` and `summary`, or null",
    "reviews": "Its latest reviews, in the same form",
    "warnings": "What you should know, although no gate has stopped it",
    "inbox": "Its inbox items",
}
SUMS = {
    "input_tokens": "Input tokens, without cached ones",
    "output_tokens": "Output tokens",
    "cache_read_tokens": "Tokens that were read from the cache",
    "cache_write_tokens": "Tokens that were written to the cache",
    "cost_usd": "Dollars, or null if they are unknown",
    "subscription_usd": "The part of those that was on a subscription, and so was not charged",
    "unpriced": "Whether the sum leaves out runs of unknown cost",
}
# The objects that several commands print. Each has one table, to which the others refer.
OBJECTS = {"A task": TASK, "An inbox item": ITEM, "A row of the report": ROW, "Sums": SUMS}

_STATUS = {"keeper": "The keeper's process, or null if none runs", "tasks": "The tasks"}
_IN_EACH = {"repositories": "For each repository, its `path` and what the command prints without `--all`"}
_SURROUNDINGS = {
    "context": "What it inherits from its ancestors, each with `task` and `text`",
    "lessons": "The lessons that it is told, in the same form",
    "children": "Each has `name`, `state`, `reason`, `result`, `since`, `cleaned` and `cost_usd`",
    "issue": "The id of the issue that it came from, or null",
}

# For each command line that the test runs: how the manual names it, and its top-level fields.
COMMANDS = {
    "status": ("status", _STATUS),
    "status --all": ("status --all", _IN_EACH),
    "wait one": ("wait", _STATUS),
    "merge one": ("merge", _STATUS),
    "inbox": ("inbox", {"items": "The open items, oldest first"}),
    "inbox --all": ("inbox --all", _IN_EACH),
    "report": (
        "report",
        {
            "since": "Your last look, or null",
            "until": "When the report was made",
            "needs_you": "The tasks that have an inbox item",
            "ready": "Those that are done and not merged",
            "landed": "Those that were merged since your last look, in the same form",
            "failed": "Those that failed or stopped, in the same form",
            "inbox": "The inbox items that concern no single task",
            "lessons": "The new lessons, each with `source` and `text`",
            "lessons_waiting": "How many lessons `collect-learnings` would offer",
            "running": "How many tasks are starting, working or checking",
            "pending": "How many are queued or blocked",
            "cost_usd": "The known part of what was spent in this time",
        },
    ),
    "show one": (
        "show",
        {
            "prompt": "Its whole prompt",
            "plan": "The plan that its agent offered, or null",
            "base_commit": "The commit that its own work starts from",
            "keys": "Its keys, as lines of text",
            "sources": "For each key that is set, where it came from",
            **_SURROUNDINGS,
            "conversation": "Messages, replies, feedback, requests and your answers, in order",
            "runs": "Each process that ran for it",
            "tool_calls": "The last 10",
            "screen": "The last 40 lines of its latest run, or null",
            "seconds": "How long it was in these states",
            "inbox": "Its inbox items, each with `id`, `at`, `kind` and `text`",
            "warnings": ROW["warnings"],
            "pull_request_status": "Its pull request's `number`, `state`, `base`, `is_draft`, `checks` (a "
            "count for each state), `review`, and the last `error` in reading it. Null if it has none",
        },
    ),
    "diff one": (
        "diff",
        {
            "base": "The commit that the diff starts from",
            "files": "The changed paths. A renamed file is listed under both names",
            "diff": "The patch",
        },
    ),
    "log": ("log", {"events": "The [events](#events), oldest first"}),
    "costs": (
        "costs",
        {
            "by": "What each row is",
            "rows": "One for each task, model, role or day, which a field of that name gives",
            "total": "All rows together",
        },
    ),
    "--dry-run": (
        "start --dry-run",
        {
            "tasks": "Each task's keys, and the `action` that a start would take",
            "sources": "For each task, where its keys came from",
        },
    ),
    "merge one --dry-run": (
        "merge --dry-run",
        {
            "tasks": "How each merge would go. `edited` and `untracked` are its uncommitted files, and "
            "`refusal` says why it would not be pushed"
        },
    ),
    "send two --note Hello": ("send", {"messages": "One for each recipient. `reply` needs `--wait`"}),
    "clean one": ("clean", {"tasks": "Each `result` is `cleaned`, `skipped` or `refused`"}),
    "restore one": (
        "restore",
        {
            "name": TASK["name"],
            "branch": "The branch that was brought back",
            "worktree": "The worktree that was brought back",
            "notes": "What else you should know",
            "too_large": "The ignored paths that were too large to save, with their sizes in bytes",
        },
    ),
    "doctor": (
        "doctor",
        {
            "ok": "Whether no problem remains",
            "findings": "Every [finding](troubleshooting.md#what-doctor-checks)",
            "fixed": "The repairs that were made",
        },
    ),
    "task next": ("task next", {"tasks": "The most urgent ready tasks"}),
    "task search one": ("task search", {"tasks": "The tasks that match"}),
    "task progress": (
        "task progress",
        {
            "name": "The milestone, or null for all work",
            "total": "How many tasks with a prompt it has",
            "finished": "How many of those are done or merged",
            "states": "How many are in each state",
            "cost_usd": "What they have cost, or null",
        },
    ),
    "task claim draft": (
        "task claim",
        {"prompt": "All that an agent would be given to start with", **_SURROUNDINGS},
    ),
}

_KEYS = " ".join(key for key in TASK_KEYS if key != "prompt_file")
_TASKS = {"tasks": ("A task", "")}
_STATUS_HAS = _TASKS | {"keeper": (None, "pid")}
# The fields that have fields in turn, by their command line or object: a shared object, and other names.
INSIDE = {
    "A task": {"overlaps": (None, "conflict files task")},
    "A row of the report": {"diff": (None, "added files removed"), "inbox": ("An inbox item", "")},
    "status": _STATUS_HAS,
    "wait one": _STATUS_HAS,
    "merge one": _STATUS_HAS,
    "inbox": {"items": ("An inbox item", "")},
    "report": dict.fromkeys(("needs_you", "ready"), ("A row of the report", "")),
    "show one": {
        "conversation": (None, "at author kind text"),
        "runs": (None, "cost_usd ended exit headless id kind passed seconds started summary"),
        "tool_calls": (None, "at text tool"),
        "screen": (None, "run text"),
        "seconds": (None, "checking waiting working"),
    },
    "log": {"events": (None, "actor at data id kind task text")},
    "costs": {"rows": ("Sums", "task"), "total": ("Sums", "")},
    "--dry-run": {"tasks": (None, f"{_KEYS} action")},
    "merge one --dry-run": {"tasks": (None, "changes conflicts edited into name refusal untracked")},
    "send two --note Hello": {"messages": (None, "delivered id reply to")},
    "clean one": {"tasks": (None, "branch hint name notes reason result too_large worktree")},
    "doctor": {"findings": (None, "check fixable level next text")},
    "task next": {"tasks": ("A task", "prompt")},
    "task search one": {"tasks": ("A task", "prompt")},
}
_WITH_A_TASK = ("show one", "task claim draft")  # these print all fields of a task too


def tree(owner):
    """Return the fields of a command line or a shared object, each with its own fields in the same form."""
    found = tree("A task") if owner in _WITH_A_TASK else {}
    for name in OBJECTS[owner] if owner in OBJECTS else COMMANDS[owner][1]:
        shared, others = INSIDE.get(owner, {}).get(name, (None, ""))
        found[name] = (tree(shared) if shared else {}) | {other: {} for other in others.split()}
    return found
