"""The command line, the Python API and a batch give the same answer to the same request."""

import pytest

from supervisor.api import Supervisor, SupervisorError
from supervisor.config import keys
from supervisor.model import Spec, State
from supervisor.project.project import Project, open_project


def flags(given):
    return [
        word
        for key, value in given.items()
        for word in ([f"--{key}"] if value is True else [f"--{key}", value])
    ]


def errors(box, monkeypatch, command, operation, call, env):
    """The error of one request in each shell."""
    printed = box.supervisor(*command, env=env, code=1).stderr
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SupervisorError) as direct:
        call(Supervisor(box.repo))
    with pytest.raises(SupervisorError) as batched:
        Supervisor(box.repo).batch([operation])
    return printed, direct.value.message, batched.value.message


@pytest.fixture
def store(box, monkeypatch):
    monkeypatch.setattr(Project, "wake", lambda project: None)
    store = open_project(box.repo, create=True).store
    store.add_task(Spec("lead", "lead", "Lead.", delegate=("builder",)), State.STOPPED, "", "human")
    store.add_task(Spec("solo", "solo", "Work."), State.STOPPED, "", "human", worktree="/gone")
    return store


@pytest.mark.parametrize(
    ("caller", "given", "said"),
    [
        ("solo", {"draft": True, "check": "true"}, "A proposal cannot set `check`"),
        ("lead", {"check": "true"}, "A lead cannot set `check`"),
        ("lead", {"role": "merger"}, "may not delegate to merger"),
        ("solo", {}, "unless its own task has `delegate`"),
        ("", {"draft": True, "name": "solo"}, "already a task named"),
        ("", {"draft": True, "base": "nowhere"}, "no branch, tag or commit"),
    ],
)
def test_add_is_refused_alike(box, store, monkeypatch, caller, given, said):
    found = errors(
        box, monkeypatch, ["add", "Do it.", *flags(given)], {"op": "add", "prompt": "Do it.", **given},
        lambda api: api.add("Do it.", **given), {"SUPERVISOR_TASK": caller},
    )  # fmt: skip
    assert said in found[1] and all(found[1] in each for each in found)
    assert len(store.tasks()) == 2


@pytest.mark.parametrize(
    ("caller", "given", "said"),
    [("lead", {"priority": "1"}, "An agent cannot edit"), ("", {"base": "main"}, "can no longer change")],
)
def test_edit_is_refused_alike(box, store, monkeypatch, caller, given, said):
    found = errors(
        box, monkeypatch, ["task", "edit", "solo", *flags(given)], {"op": "edit", "task": "solo", **given},
        lambda api: api.edit("solo", **given), {"SUPERVISOR_TASK": caller},
    )  # fmt: skip
    assert said in found[1] and all(found[1] in each for each in found)


def test_a_draft_is_stored_alike(box, store):
    given = {"draft": True, "model": "opus", "check": "make test", "after": "solo"}
    box.supervisor("add", "Do it.", "--name", "a", *flags(given))
    Supervisor(box.repo).add("Do it.", name="b", **given)
    Supervisor(box.repo).batch([{"op": "add", "prompt": "Do it.", "name": "c", **given}])
    stored = [(task.state, vars(task.spec) | {"name": "", "branch": ""}) for task in store.tasks()[2:]]
    assert stored == [stored[0]] * 3 and stored[0][0] is State.DRAFT


@pytest.mark.parametrize("key", ["check", "Check", "model"])
def test_an_assistant_needs_approval_for_a_command_in_any_spelling_and_for_a_key_without_flags(
    box, store, monkeypatch, key
):
    monkeypatch.setitem(keys.TASK_KEYS, "model", keys.Key("model", "A key with no flags.", str))
    added = Supervisor(box.repo, assistant=True).add("Do it.", **{"model": "opus", key: "true"})
    assert added["state"] == "draft" and key.lower() in added["reason"]
