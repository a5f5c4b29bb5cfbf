"""A hook for the user's own Claude. It lists the tasks as a session starts, and then new inbox items."""

import json
import sys

from supervisor.files import template
from supervisor.inbox import answers
from supervisor.project.project import open_project
from supervisor.store import facts
from supervisor.text import one_line
from supervisor.views import listing

MAX_LISTED = 50
MAX_SESSIONS = 20


def main() -> None:
    """Print the news for the session that the hook's input on stdin names."""
    payload = json.load(sys.stdin.buffer)
    project, session = open_project(payload["cwd"]), payload["session_id"]
    if project.is_agent or not project.store.on_disk:
        return
    is_start = payload["hook_event_name"] == "SessionStart"
    last_shown = facts.LAST_ITEM_SHOWN.read(project.store)  # by session
    tasks = listing.tasks(project)[-MAX_LISTED:] if is_start else []
    after = 0 if is_start else last_shown.get(session, 0)
    items = [item for item in answers.entries(project) if item.id > after][:MAX_LISTED]
    if items:
        sessions = [*last_shown.items(), (session, items[-1].id)]
        facts.LAST_ITEM_SHOWN.write(project.store, dict(sessions[-MAX_SESSIONS:]))
    lines = [*(f"- {task.name}: {task.state}, {task.reason}" for task in tasks), *map(_item_line, items)]
    if lines:
        print(template("briefs/news.md").format(news="\n".join(lines)))


def _item_line(item: answers.InboxEntry) -> str:
    about = f"{item.kind} of {item.task}" if item.task else item.kind
    return f"- Inbox #{item.id}, {about}: {one_line(item.text)} The user runs: {item.command}"


if __name__ == "__main__":
    main()
