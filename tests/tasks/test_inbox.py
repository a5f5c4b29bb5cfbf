"""Typed inbox items, as format 1 stores them."""

from typing import get_args

import pytest

from supervisor.model import Spec, State, Subject
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.tasks import inbox

STORED = [
    (inbox.Dialog("permission", 3, "d1"), "permission", {"run": 3, "digest": "d1"}),
    (inbox.Dialog("question", 3, "d2"), "question", {"run": 3, "digest": "d2"}),
    (inbox.Approval(Subject("commit", "abc")), "approval", {"subject": "abc"}),
    (inbox.Approval(Subject("plan", "0a1b")), "plan", {"subject": "plan-0a1b"}),
    (inbox.DraftApproval(), "approval", {"draft": True}),
    (inbox.Question(), "question", {}),
    (inbox.Question(may_be_done=True), "question", {"done": True}),
    (inbox.Finding(), "finding", {}),
    (inbox.Finding(quiet=True), "finding", {"quiet": True}),
    (inbox.IssueNotClosed(), "tracker", {}),
    (inbox.Choice(("a", "b")), "choice", {"among": ["a", "b"]}),
    (inbox.Failure(), "failure", {}),
    (inbox.Failure(at_gates=True), "failure", {"gates": True}),
    (inbox.Attention(), "attention", {}),
    (inbox.PrerequisiteConflict(), "conflict", {}),
    (inbox.NotMerged("main", True), "merge", {"into": "main", "again": True}),
    (inbox.StepFailed("pr"), "remote", {"command": "pr"}),
    (inbox.PullRequestFeedback(("c1",)), "pull_request", {"ids": ["c1"]}),
    (inbox.BudgetSpent(), "budget", {}),
    (inbox.BudgetSpent("lead", True), "budget", {"gates": True, "of": "lead"}),
    (inbox.BudgetWarning(), "warning", {}),
    (inbox.Unmeasured(), "unmeasured", {}),
    (inbox.Alert(), "alert", {}),
    (inbox.Fault(), "fault", {}),
    (inbox.ClusterNotice(), "cluster", {}),
    (inbox.Mail(quiet=True), "message", {"quiet": True}),
]


@pytest.mark.parametrize(("item", "kind", "data"), STORED)
def test_an_item_is_stored_and_read_back(tmp_path, item, kind, data):
    store = Store(Layout(tmp_path / "s"))
    message = inbox.post(store, store.add_task(Spec("a", "a"), State.WAITING, "", "human"), item, "Text.")
    assert (message.kind, message.data) == (kind, data)
    assert inbox.read(message) == item


def test_every_kind_is_covered():
    assert {type(item) for item, _, _ in STORED} == set(get_args(inbox.Item))
