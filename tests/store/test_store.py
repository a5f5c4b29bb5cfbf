import sqlite3
from dataclasses import replace

import pytest

from supervisor.errors import SupervisorError
from supervisor.model import EXISTING_WORK, Cause, Kind, Layers, Spec, State
from supervisor.store import spool
from supervisor.store.layout import Layout
from supervisor.store.state_changes import IllegalMove
from supervisor.store.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(Layout(tmp_path / "s"))


def test_a_state_and_its_event_change_together_or_not_at_all(store):
    spec = Spec("a'; DROP TABLE tasks", "a", after=("b",))
    task = store.add_task(spec, State.QUEUED, "ready", "human")
    with pytest.raises(RuntimeError), store.transaction():
        store.move(task, State.FAILED, "no")
        raise RuntimeError
    assert not store.move(task, State.DONE, "no", only_from=[State.WORKING])
    assert store.move(task, State.WORKING, "yes")
    assert [event.text for event in store.events()] == ["queued: ready", "working: yes"]
    assert store.task(task.id).spec == spec


def test_an_illegal_move_changes_nothing(store):
    task = store.add_task(Spec("a", "a"), State.WORKING, "thinking", "human")
    with pytest.raises(IllegalMove, match="from working to merged"):
        store.move(task, State.MERGED, "no")
    assert store.task(task.id) == task and len(store.events()) == 1


@pytest.mark.parametrize("reply", [None, "", "Done."])
def test_a_pending_reply_is_read_back(store, reply):
    run = store.add_run(store.add_task(Spec("a", "a"), State.WORKING, "", "human"), "agent")
    run = store.change_run(run, pending_reply=reply)
    assert (run.pending_reply, run.summary) == (reply, "")


def add(store, name="a", state=State.DONE, **fields):
    return store.add_task(Spec(name, name, "Work."), state, "", "human", **fields)


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ({"prompt": "Other work."}, Kind.WORK),
        ({"prompt": ""}, Kind.MILESTONE),
        ({"every": 60}, Kind.RULE),
        ({"prompt": EXISTING_WORK}, Kind.EXISTING_BRANCH),
    ],
)
def test_the_kind_follows_the_keys(store, keys, kind):
    task = add(store)
    assert store.set_keys(task, keys).kind is kind
    assert store.set_keys(add(store, "try", attempt_of=task.id), keys).kind is Kind.ATTEMPT


def test_a_cause_comes_and_goes_with_its_move_whatever_the_reason_says(store):
    task = add(store, state=State.WORKING)
    store.move(task, State.WAITING, "has asked its lead, or so its agent says")
    assert not store.needs_keeper()
    store.move(task, State.WAITING, "has asked its lead, or so its agent says", cause=Cause.ASKS_LEAD)
    assert store.needs_keeper()
    store.move(task, State.STOPPED, "discarded")
    assert store.task(task.id).cause is None


def test_a_job_is_ended_by_a_new_state_or_on_request_and_the_clock_plays_no_part(store, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1000.0)
    task = add(store, state=State.CHECKING)
    store.move(task, State.CHECKING, "running its check")
    assert not store.has_moved_on(task)
    store.move(task, State.WORKING, "")
    store.move(task, State.CHECKING, "")
    assert store.has_moved_on(task)
    task = store.task(task.id)
    store.end_jobs(task)
    assert store.has_moved_on(task) and store.task(task.id).since == task.since


def test_a_task_that_is_set_aside_keeps_its_name_and_frees_it(store):
    old = add(store, cleaned=True)
    with pytest.raises(sqlite3.IntegrityError):
        add(store, "A")
    store.set_aside(old, old)
    assert store.find("a") is None
    new = add(store, "A")
    assert [row[0] for row in store.rows("SELECT name FROM tasks ORDER BY id")] == ["a", "A"]
    store.bring_back(old)
    assert (store.tasks(), store.find("a"), store.replaced("A")) == ([new], new, [old])
    store.set_aside(new, new)
    store.bring_back(old)
    assert store.tasks() == [old]


def test_what_a_task_was_allowed_goes_with_it(store):
    task, other = add(store), add(store, "b")
    for key, by_human in (("one", False), ("two", True), ("two", False)):
        store.allow_request(task, key, by_human=by_human)
    assert [store.who_allowed(task, key) for key in ("one", "two", "three")] == ["model", "human", None]
    assert store.who_allowed(other, "one") is None
    store.drop_task(task, "human", "deleted")
    assert store.rows("SELECT * FROM allowed_requests") == []


def test_the_spec_and_its_sources_are_computed_from_the_layers(store):
    spec = Spec("a", "a", "Work.", model="opus", check="make", allow=("ls",))
    layers = Layers.of(spec, {"model": "--set", "check": "tasks.conf", "allow": "tasks.conf"})
    task = store.add_task(spec, State.DONE, "", "human", layers=layers.allowing(["make lint"]))
    task = store.set_keys(task, {"check": "true"}, {"check": "task edit"})
    task = store.set_keys(task, {"model": "haiku", "allow": ("pwd",), "parent": "top"})
    assert task.spec == replace(spec, model="haiku", check="true", allow=("pwd", "make lint"), parent="top")
    assert task.layers.sources == {"model": "--set", "allow": "tasks.conf", "check": "task edit"}
    assert store.children(add(store, "top")) == [task]


def test_a_block_is_no_edit_of_its_redone_task_until_it_changes():
    block = Spec("a", "a", "First.")
    layers = Layers.of(block)
    for prompt, branch in (("Second.", "a-2"), ("Third.", "a-3")):
        layers = Layers.of(Spec("a", branch, prompt)).in_place_of(layers)
    assert layers.with_redo(block) == layers.spec == Spec("a", "a-3", "Third.")
    assert layers.with_redo(replace(block, prompt="Edited.")) == Spec("a", "a-3", "Edited.")
    assert layers.with_keys({"prompt": "Edited."}, {}).with_redo(block) == Spec("a", "a-3", "First.")


def test_a_newer_store_is_refused(store):
    store.rows("PRAGMA user_version = 99")
    with pytest.raises(SupervisorError, match="newer"):
        Store(store.layout)


def test_a_report_is_taken_once_even_if_its_file_outlives_a_crash(store, monkeypatch):
    (store.layout.spool / "1.a.json").write_text('{"n": 1}')
    (store.layout.spool / "1.b.json").write_text('{"cut of')
    taken = []
    with monkeypatch.context() as crash:
        crash.setattr("pathlib.Path.unlink", lambda path, missing_ok: None)
        spool.drain(store, lambda run, payload, at: taken.append(payload))
    spool.drain(store, lambda run, payload, at: taken.append(payload))
    assert taken == [{"n": 1}] and not spool.waiting(store.layout)
