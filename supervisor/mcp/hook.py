"""A hook for the user's own Claude. It lists the tasks as a session starts, and then new inbox items."""

from __future__ import annotations

import json
import sys

from supervisor.api import inbox, status
from supervisor.api.project import open_project
from supervisor.files import template
from supervisor.store import facts
from supervisor.text import one_line

MAX_LISTED = 50
MAX_SESSIONS = 20


def main() -> None:
    payload = json.load(sys.stdin.buffer)
    project, session = open_project(payload["cwd"]), payload["session_id"]
    if project.is_agent or not project.store.on_disk:
        return
    starting, shown = payload["hook_event_name"] == "SessionStart", facts.LAST_ITEM_SHOWN.read(project.store)
    tasks = status.tasks(project) if starting else []
    items = [item for item in inbox.entries(project) if starting or item.id > shown.get(session, 0)]
    lines = [f"- {task.name}: {task.state}, {task.reason}" for task in tasks[-MAX_LISTED:]]
    lines += [
        f"- Inbox #{i.id}, {i.kind} of {i.task}: {one_line(i.text)} The user runs: {i.command}"
        for i in items[:MAX_LISTED]
    ]
    if items:
        newest = items[:MAX_LISTED][-1].id
        facts.LAST_ITEM_SHOWN.write(project.store, dict([*shown.items(), (session, newest)][-MAX_SESSIONS:]))
    if lines:
        print(template("briefs/news.md").format(news="\n".join(lines)))


if __name__ == "__main__":
    main()
