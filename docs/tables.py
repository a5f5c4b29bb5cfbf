"""Makes the tables of reference.md from the code.

Each function in `TABLES` returns the Markdown that `generate.py` puts between the markers of its name.
"""

import asyncio
import inspect
import re
import subprocess
import tempfile
from pathlib import Path

from docs import fields
from supervisor.api import Supervisor
from supervisor.config.keys import RUNTIME_KEYS, SETTING_KEYS, TASK_KEYS, AfterStart
from supervisor.mcp.tools import build
from supervisor.model import Settings, Spec, State
from supervisor.store.events import EVENT_KINDS
from supervisor.store.state_changes import MOVES
from supervisor.web import json_routes

# The section of the manual that explains each key.
GUIDES = {
    "tasks.md#the-file": "prompt prompt_file",
    "tasks.md#names-and-branches": "name branch base",
    "tasks.md#dependencies": "after priority",
    "tasks.md#plans": "mode",
    "concepts.md#the-life-of-a-task": "max_parallel stagger",
    "projects.md#setup-and-ports": "setup",
    "projects.md#a-monorepo": "folder",
    "projects.md#what-a-new-worktree-gets": "worktrees",
    "running.md#windows": "headless",
    "running.md#the-inbox": "notify",
    "checks.md#the-gates": "files needs produces check check_timeout approve",
    "checks.md#rounds": "rounds",
    "checks.md#reviewers": "review review_model review_effort review_runtime",
    "checks.md#the-guard": "protect",
    "checks.md#competing-attempts": "attempts",
    "checks.md#how-many-run-at-once": "max_checks",
    "checks.md#running-checks-on-other-machines": "cluster cluster_files",
    "merging.md#example": "merge",
    "merging.md#what-a-merge-does": "merge_strategy",
    "merging.md#batches": "merge_batch",
    "remotes.md#landing-on-the-remote": "push",
    "remotes.md#following-a-pull-request": "follow",
    "permissions.md#how-a-request-is-decided": "permissions gatekeeper",
    "permissions.md#allowed-commands": "allow",
    "permissions.md#the-sandbox": "sandbox sandbox_write sandbox_hosts",
    "agents.md#models": "model effort",
    "agents.md#budgets": "budget daily_budget spend_breaker",
    "agents.md#other-agent-programs": "runtime",
    "agents.md#any-command": "command",
    "agents.md#secret-variables": "env",
    "teams.md#roles": "role",
    "teams.md#milestones-and-drafts": "parent context",
    "teams.md#leads": "delegate max_depth max_children",
    "teams.md#standing-rules": "every on max_per_hour watch",
    "teams.md#the-overseer": "max_interruptions screen",
    "troubleshooting.md#my-task-is-stuck": "stall_after",
    "troubleshooting.md#no-new-agent-starts": "wait_for_reset",
    "troubleshooting.md#my-task-failed-or-stopped": "timeout retries",
}
# What applies when a key is not set, where `Spec` and `Settings` have no value that says so.
DEFAULTS = {
    "name": "The branch, or the prompt's slug",
    "branch": "The name",
    "model": "`--model`, or you are asked (Claude only)",
    "effort": "The agent's own",
    "allow": "Only the task's `check`",
    "base": "The branch that was checked out when the task was stored",
    "folder": "The top",
    "files": "Any",
    "review": "`no`",
    "review_model": "The task's",
    "review_runtime": "The task's",
    "review_effort": "Their model's own",
    "approve": "`yes` for a plan, and otherwise `no`",
    "max_per_hour": "A rule must set it",
    "watch": "All",
    "worktrees": "`..`",
    "max_checks": "Half of the cores, and at least 2",
}
CHANGES = {
    AfterStart.FIXED: "No",
    AfterStart.GATE: "Yes",
    AfterStart.LIMIT: "Yes",
    AfterStart.EDIT_ONLY: "By `task edit`",
}
STATES = {
    State.DRAFT: "It is stored and not started, or it is a standing rule that you have not approved",
    State.BLOCKED: "It waits for its prerequisites, children or attempts, or it is a rule between firings",
    State.QUEUED: "It waits for one of the `max_parallel` slots, or for a pause to end",
    State.STARTING: "Its worktree is being made ready, or its agent has not spoken yet",
    State.WORKING: "Its agent has a turn. That includes one that you start by typing in its window",
    State.CHECKING: "Its work or its plan is at the gates",
    State.WAITING: "It needs you. The inbox says for what",
    State.DONE: "It has passed its gates",
    State.MERGED: "Its target has its work",
    State.FAILED: "It could not start, timed out, or used up its rounds or retries",
    State.STOPPED: "It was ended by `stop`, `discard`, a closed window, a reboot or a spent budget",
}


def table(headings, rows):
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(headings), *lines[1:], ""])


def listed(names):
    return ", ".join(f"`{name}`" for name in names)


def one_line(text):
    return " ".join(text.split())


def _default(key, owner):
    value = getattr(owner, key.name, None)
    if key.name in DEFAULTS or value in (None, "", ()):
        return DEFAULTS.get(key.name, "")
    if key.switch:
        return "`yes`" if value else "`no`"
    if key.duration:
        return f"`{value / 60:g}m`" if value else "`0`"
    return f"`{value}`"


def _key_row(key, owner):
    guides = [guide for guide, names in GUIDES.items() if key.name in names.split()]
    assert guides, f"add the key `{key.name}` to GUIDES in docs/tables.py"
    return [f"[`{key.name}`]({guides[0]})", key.help, _default(key, owner)]


def task_keys():
    rows = [[*_key_row(key, Spec), CHANGES[key.after_start]] for key in TASK_KEYS.values()]
    return table(["Key", "Means", "Default", "Can change after the start"], rows)


def settings():
    return table(["Key", "Means", "Default"], [_key_row(key, Settings) for key in SETTING_KEYS.values()])


def runtime_keys():
    return table(["Key", "Means"], [_key_row(key, None)[:2] for key in RUNTIME_KEYS.values()])


def states():
    return table(["State", "Means"], [[f"`{state}`", STATES[state]] for state in State])


def moves():
    rows = []
    for sources, target, when in MOVES:
        others = [state for state in State if state not in {*sources, target}]
        if not others:
            start = "Any"
        elif len(others) <= 2:
            start = f"Any but {listed(others)}"
        else:
            start = listed(state for state in State if state in sources)
        rows.append([start, f"`{target}`", when])
    return table(["From", "To", "When"], rows)


def events():
    rows = [[f"`{name}`", kind.meaning, listed(kind.data)] for name, kind in EVENT_KINDS.items()]
    return table(["Kind", "Means", "`data` may have"], rows)


def _object_in(tree):
    """Return the title of the shared object whose fields are all in this tree, or None."""
    return next((title for title, known in fields.OBJECTS.items() if known.keys() <= tree.keys()), None)


def _link(title):
    return f"[{title}](#{title.lower().replace(' ', '-')})"


def _inner_fields(tree):
    """Return what a field's value has in turn: a link to a shared object, and the names of any others."""
    if TASK_KEYS.keys() - tree.keys() == {"prompt_file"}:
        return "[The task keys](#task-keys), " + listed(sorted(tree.keys() - TASK_KEYS.keys()))
    if title := _object_in(tree):
        return ", ".join(filter(None, [_link(title), listed(sorted(tree.keys() - fields.OBJECTS[title]))]))
    return listed(tree)


def _field_rows(tree, meanings):
    return [[f"`{name}`", meaning, _inner_fields(tree[name])] for name, meaning in meanings.items()]


def json_fields():
    rows = []
    for line, (command, meanings) in fields.COMMANDS.items():
        tree, own = fields.tree(line), []
        if title := _object_in(tree):
            own.append(["", f"All fields of {_link(title.lower())}", ""])
            tree = {name: tree[name] for name in tree.keys() - fields.OBJECTS[title]}
        own += _field_rows(tree, meanings)
        rows += [[f"`{command}`" if place == 0 else "", *row] for place, row in enumerate(own)]
    sections = [table(["Command", "Field", "Means", "It has, or each entry has"], rows)]
    for title, meanings in fields.OBJECTS.items():
        tree = fields.tree(title)
        sections.append(f"### {title}\n\n" + table(["Field", "Means", "It has"], _field_rows(tree, meanings)))
    return "\n".join(sections)


def routes():
    reading = []
    for route in json_routes.READ_ROUTES:
        path, gives = re.match(r"Answer `GET (\S+)` with (.*)", route.endpoint.__doc__).groups()
        reading.append([f"`{path}`", gives[0].upper() + gives[1:]])
    acting = []
    for name, body in json_routes.BODIES.items():
        required = [field for field, info in body.model_fields.items() if info.is_required()]
        others = listed(field for field in body.model_fields if field not in required)
        keys = ", and any other task key but `prompt_file`" if name == "add" else ""
        acting.append([f"`/api/{name}`", listed(required), others + keys])
    return table(["`GET`", "Gives"], reading) + "\n" + table(["`POST`", "Needs", "May have"], acting)


def python_methods():
    rows = []
    for name, method in vars(Supervisor).items():
        if inspect.isfunction(method) and not name.startswith("_"):
            parameters = list(inspect.signature(method).parameters.values())[1:]
            signature = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
            rows.append([f"`{name}{signature}`", one_line(method.__doc__)])
    return table(["Method", "Does or returns"], rows)


def mcp_tools():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "init", "-q", folder], check=True)  # the server needs a repository
        tools = asyncio.run(build(Path(folder)).list_tools())
    rows = [
        [
            f"`{tool.name}`",
            listed(name for name in tool.input_schema["properties"] if name != "repository"),
            one_line(tool.description),
        ]
        for tool in tools
    ]
    return table(["Tool", "Takes", "Does or returns"], rows)


TABLES = {
    make.__name__: make
    for make in (
        task_keys, settings, runtime_keys, states, moves, events, json_fields, routes,
        python_methods, mcp_tools,
    )
}  # fmt: skip
