import pytest

from supervisor.errors import SupervisorError
from supervisor.model import Spec, State
from supervisor.store import spool
from supervisor.store.layout import Layout
from supervisor.store.moves import IllegalMove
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


@pytest.mark.parametrize(("reply", "column"), [(None, ""), ("", " "), ("Done.", "Done.")])
def test_a_pending_reply_keeps_its_stored_form(store, reply, column):
    run = store.add_run(store.add_task(Spec("a", "a"), State.WORKING, "", "human"), "agent")
    assert store.change_run(run, pending_reply=reply).pending_reply == reply
    assert store.rows("SELECT summary FROM runs")[0][0] == column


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
