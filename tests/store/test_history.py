"""History does not slow the present, and can be deleted."""

from supervisor.model import Spec, State
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.tasks.limits import limits
from tests.landing.scenes import finished, work


def test_only_the_cleaned_tasks_that_matter_are_current(tmp_path):
    store = Store(Layout(tmp_path / "private"))

    def add(name, cleaned=True, state=State.MERGED, **keys):
        store.add_task(Spec(name, name, "Work.", **keys), state, "", "human", cleaned=cleaned, cost_usd=1)

    add("old")
    add("first")
    add("second", after=("first",))
    add("lead", cleaned=False, after=("second",), budget=10)
    add("child", parent="lead")
    add("rule", cleaned=False, state=State.QUEUED, every=60, budget=10)
    add("firing", parent="rule")
    add("delegated", parent="firing")
    add("revived", state=State.QUEUED)
    tasks = store.current_tasks()
    assert [task.name for task in tasks] == ["first", "second", "lead", "child", "rule", "revived"]
    assert {limit.owner.name: limit.spent for limit in limits(store, tasks)} == {"lead": 2, "rule": 3}


def test_clean_history_deletes_only_what_is_old_and_cleaned(team, box):
    finished(team, old=work("touch old"), kept=work("touch kept"))
    [(old_id,)] = team.sql("SELECT id FROM tasks WHERE name = 'old'")
    for ref in (f"bases/{old_id}", f"pulls/{old_id}", f"redone/{old_id}/1"):
        box.git("update-ref", f"refs/supervisor/{ref}", "HEAD")
    box.supervisor("clean", "--force", "old")
    assert team.json("clean", "--history", "30d") == {"events": 0, "outputs": 0, "archives": [], "kept": []}
    assert "duration" in box.supervisor("clean", "--history", "soon", code=1).stderr
    deleted = team.json("clean", "--history", "0s")
    assert (deleted["archives"], deleted["kept"], deleted["outputs"]) == ([], ["old"], 2)
    assert team.json("clean", "--history", "0s", "--force")["archives"] == ["old"]
    assert "has been deleted" in box.supervisor("restore", "old", code=1).stderr
    assert team.sql("SELECT DISTINCT task FROM events WHERE task IS NOT NULL") == [("kept",)]
    assert (
        "All good." in box.supervisor("show", "old").stdout
        and box.git("for-each-ref", "refs/supervisor") == ""
    )
    box.supervisor("merge", "kept")
