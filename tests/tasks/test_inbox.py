"""Typed inbox items, and how they are stored."""

from typing import get_args

import pytest

from supervisor.model import Spec, State, Subject
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.tasks import inbox_items

STORED = [
    (
        inbox_items.Dialog("permission", 3, "d1"),
        "permission",
        {"run": 3, "digest": "d1", "key": "", "command": ""},
    ),
    (
        inbox_items.Dialog("question", 3, "d2"),
        "question",
        {"run": 3, "digest": "d2", "key": "", "command": ""},
    ),
    (inbox_items.Approval(Subject("commit", "abc")), "approval", {"subject": "abc"}),
    (inbox_items.Approval(Subject("plan", "0a1b")), "plan", {"subject": "plan-0a1b"}),
    (inbox_items.DraftApproval(), "approval", {}),
    (inbox_items.Question(), "question", {"may_be_done": False}),
    (inbox_items.Question(may_be_done=True), "question", {"may_be_done": True}),
    (inbox_items.RuleFinding(), "finding", {"quiet": False}),
    (inbox_items.RuleFinding(quiet=True), "finding", {"quiet": True}),
    (inbox_items.IssueNotClosed(), "tracker", {}),
    (inbox_items.Choice(("a", "b")), "choice", {"among": ["a", "b"]}),
    (inbox_items.TaskFailed(), "failure", {"at_gates": False}),
    (inbox_items.TaskFailed(at_gates=True), "failure", {"at_gates": True}),
    (inbox_items.Attention(), "attention", {}),
    (inbox_items.PrerequisiteConflict(), "conflict", {}),
    (
        inbox_items.NotMerged("main", True),
        "merge",
        {"into": "main", "resumable": True, "target_is_red": False, "push": None, "is_refused": False},
    ),
    (inbox_items.StepFailed("pr"), "remote", {"command": "pr"}),
    (inbox_items.PullRequestFeedback(("c1",)), "pull_request", {"ids": ["c1"]}),
    (inbox_items.BudgetSpent(), "budget", {"owner": None, "at_gates": False}),
    (inbox_items.BudgetSpent("lead", True), "budget", {"owner": "lead", "at_gates": True}),
    (inbox_items.BudgetWarning(), "warning", {}),
    (inbox_items.Unmeasured(), "unmeasured", {}),
    (inbox_items.Alert(), "alert", {}),
    (inbox_items.Fault(), "fault", {}),
    (inbox_items.ClusterNotice(), "cluster", {}),
    (inbox_items.Mail(quiet=True), "message", {"quiet": True}),
]


@pytest.mark.parametrize(("item", "kind", "data"), STORED)
def test_an_item_is_stored_and_read_back(tmp_path, item, kind, data):
    store = Store(Layout(tmp_path / "s"))
    message = inbox_items.post(
        store, store.add_task(Spec("a", "a"), State.WAITING, "", "human"), item, "Text."
    )
    assert (message.kind, message.data) == (kind, data)
    assert inbox_items.read(message) == item


def test_every_kind_is_covered():
    assert {type(item) for item, _, _ in STORED} == set(get_args(inbox_items.Item))
