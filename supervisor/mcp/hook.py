"""For the user's own Claude: the team's state as a session starts, and new inbox items with each prompt."""

from __future__ import annotations

import json
import sys

from supervisor.api import status, talking
from supervisor.api.project import open_project
from supervisor.files import template
from supervisor.text import one_line

MAX_LISTED = 50


def main() -> None:
    payload = json.load(sys.stdin.buffer)
    project, session = open_project(payload["cwd"]), payload["session_id"]
    if project.is_agent or not project.store.on_disk:
        return
    starting, told = payload["hook_event_name"] == "SessionStart", project.store.fact("told", {})
    tasks = status.tasks(project) if starting else []
    items = [item for item in talking.inbox(project) if starting or item.id > told.get(session, 0)]
    lines = [f"- {task.name}: {task.state}, {task.reason}" for task in tasks[-MAX_LISTED:]]
    lines += [
        f"- Inbox #{i.id}, {i.kind} of {i.task}: {one_line(i.text)} The user runs: {i.command}"
        for i in items[:MAX_LISTED]
    ]
    if items:
        project.store.set_fact("told", dict([*told.items(), (session, items[:MAX_LISTED][-1].id)][-20:]))
    if lines:
        print(template("briefs/news.md").format(news="\n".join(lines)))


if __name__ == "__main__":
    main()
