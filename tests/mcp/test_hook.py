"""The hook that tells the user's own Claude Code how the team stands."""

import json
import sys

from supervisor.project.project import open_project
from supervisor.tasks import inbox_items


def news(box, event):
    payload = {"cwd": str(box.repo), "session_id": "one", "hook_event_name": event}
    return box.run(sys.executable, "-m", "supervisor.mcp.hook", stdin=json.dumps(payload)).stdout


def test_an_item_about_no_task_names_none_and_is_told_once_in_a_session(box):
    store = open_project(box.repo, create=True).store
    item = inbox_items.post(store, None, inbox_items.ClusterNotice(), "The cluster has no workers.")
    line = f"- Inbox #{item.id}, {item.kind}: The cluster has no workers."
    assert line in news(box, "UserPromptSubmit")
    assert news(box, "UserPromptSubmit") == ""
    assert line in news(box, "SessionStart")
