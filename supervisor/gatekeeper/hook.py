"""The PermissionRequest hook. It prints a decision or nothing, and nothing leaves the choice to the human."""

from __future__ import annotations

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.gatekeeper.judge import judge
from supervisor.gatekeeper.rules import Request, Scope, decide
from supervisor.git.repository import worktrees
from supervisor.hosts import launcher
from supervisor.model import Message, Run, Task, Verdict
from supervisor.runtimes import claude
from supervisor.store import environments, messages, spend
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.text import one_line

POLL = 0.2


def main() -> None:
    folder = Path(os.environ["SUPERVISOR_RUN"])
    payload = json.load(sys.stdin.buffer)
    store = Store(Layout(folder.parent.parent))
    run = store.run(int(folder.name))
    task = store.task(run.task_id)
    request = Request(payload["tool_name"], payload.get("tool_input") or {}, Path(payload["cwd"]))
    actor, verdict = _verdict(
        store, task, run, request, run.read_only or payload.get("permission_mode") == "plan"
    )
    if amount := spend.Amount(verdict.tokens, verdict.cost_usd):
        spend.book(store, task, run, "gatekeeper", verdict.model, amount)
    what = claude.describe(request.tool, request.input)
    store.log(
        task.name, actor, "permission", f"{verdict.decision}: {one_line(what)} ({verdict.reason})",
        decision=verdict.decision, tool=request.tool, reason=verdict.reason,
    )  # fmt: skip
    decision: dict[str, Any] | None
    if verdict.decision == "ask":
        decision = _from_human(store, run, request, what, verdict.reason)
    elif verdict.decision == "deny":
        decision = {"behavior": "deny", "message": verdict.reason}
    else:
        decision = {"behavior": "allow"}
    if decision:
        # A denied call fires no hook of its own, so we report its end.
        _report(folder, request, "called" if decision["behavior"] == "deny" else "answered")
        print(
            json.dumps({"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}})
        )


def _verdict(store: Store, task: Task, run: Run, request: Request, read_only: bool) -> tuple[str, Verdict]:
    own = Path(str(task.worktree))
    places = {Path(store.fact("root")), *(worktree.path for worktree in worktrees(own))}
    scope = Scope(own, tuple(places - {own}), read_only)
    if verdict := decide(request, scope):
        return "rules", verdict
    model = store.settings().gatekeeper
    if model == "off":
        return "rules", Verdict("ask", "the gatekeeper is off")
    # Claude hides its login token from hooks, so the judge starts from what the agent was given.
    env, billing = environments.load(store.layout, run.environment), store.layout.run(run.id) / "billing.json"
    return "gatekeeper", judge(request, scope, task.spec.prompt, model, settings=billing, env=env)


def _from_human(store: Store, run: Run, request: Request, what: str, why: str) -> dict[str, Any] | None:
    """Wait for an answer from the inbox. Claude does not tell us of one given in its window."""
    folder, parent = store.layout.run(run.id), os.getppid()
    digest = claude.digest(request.tool, request.input)

    def answers() -> list[Message]:
        found = messages.select(store, "task_id = ? AND state = 'closed'", run.task_id)
        return [item for item in found if item.data.get("digest") == digest]

    permissions, began = store.task(run.task_id).spec.permissions, time.monotonic()
    earlier = answers()
    topic = claude.TOPICS.get(request.tool, "permission")
    _report(
        folder, request, "asks", topic=topic, text=what if topic != "permission" else f"{what}\n\n({why})"
    )
    while os.getppid() == parent and store.run(run.id).ended is None:
        time.sleep(POLL)
        for item in answers()[len(earlier) :]:
            answered = item.approved is not None
            return claude.decision(request.tool, request.input, item, permissions) if answered else None
        if not run.headless and time.monotonic() - began > 1 and _dialog_is_gone():
            _report(folder, request, "answered")
            break
    return None


def _dialog_is_gone() -> bool:
    """An approved command fires no hook until it ends, but Claude's own status file says `busy` at once."""
    home = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")
    try:
        status = json.loads((home / "sessions" / f"{os.environ.get('CLAUDE_PID')}.json").read_bytes())
    except (OSError, ValueError):
        return False
    return bool(status.get("status") in ("busy", "idle"))


def _report(folder: Path, request: Request, kind: str, **fields: str) -> None:
    """Through the spool, so that the keeper sees it in order with the agent's other reports."""
    signal = {
        "kind": kind,
        "tool": request.tool,
        "digest": claude.digest(request.tool, request.input),
        **fields,
    }
    process.run(launcher.report_command(folder), stdin=json.dumps({"signal": signal}))


if __name__ == "__main__":
    main()
