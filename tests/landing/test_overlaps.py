import os
import shutil
import time
from types import SimpleNamespace

import pytest

from supervisor.cli.status import table
from supervisor.jobs.context import Context
from supervisor.landing import overlap_scan
from supervisor.landing.overlaps import mark_scanned
from supervisor.model import HUMAN, Spec, State
from supervisor.project.project import Project, open_project
from supervisor.store import messages
from supervisor.views import listing
from tests.sandbox import until
from tests.team import DONE

LINES = "".join(f"line {number}\n" for number in range(20))


class Bench:
    """Tasks with worktrees and no agents, and a scanner that the test drives."""

    def __init__(self, box):
        box.commit({"app.py": LINES, "CLAUDE.md": "# Lessons\n", ".gitignore": "*.log\n"})
        self.box, self.project = box, open_project(box.repo, create=True)
        self.store = self.project.store
        self.context = Context(self.project.repository, self.store)
        self.scanner = overlap_scan.Scanner(self.context)

    def task(self, name, files, after=(), mode="normal", state=State.DONE, **columns):
        path = self.box.folder / name
        self.box.git("worktree", "add", "-q", "-b", name, path)
        self.box.write(files, path)
        spec = Spec(name, name, f"Build\n{{{name}}}.", after=after, mode=mode)
        base = self.box.git("rev-parse", "HEAD")
        columns = {"target": "main", "prepared": True, "worktree": str(path), "base_commit": base} | columns
        return self.store.add_task(spec, state, "", HUMAN, **columns)

    def scan(self):
        self.scanner.scan()
        return {task.name: task.overlaps for task in self.store.tasks() if task.overlaps}

    def tick(self):
        """Whether a pass starts a scan. It has ended on return."""
        with self.store.transaction():
            self.scanner.tick(self.store.tasks())
            thread = self.context.jobs.get(overlap_scan.JOB)
        if thread:
            thread.join()
        return thread is not None

    def git_calls(self):
        """From now on, git's arguments are written to the returned file."""
        log, real = self.box.folder / "git.log", (self.box.bin / "git").resolve()
        self.box.program("git", f'echo "$*" >> {log}; exec {real} "$@"')
        return log


@pytest.fixture
def bench(box):
    return Bench(box)


@pytest.fixture
def clock(monkeypatch):
    """The scanner's time. It stands still, but a scan takes `cost` seconds of the processor."""
    clock = SimpleNamespace(now=100.0, cost=0.0, thread_time=lambda: clock.now, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    scan = overlap_scan.Scanner.scan
    monkeypatch.setattr(overlap_scan.Scanner, "scan", lambda self: (scan(self), clock.sleep(clock.cost)))
    monkeypatch.setattr(overlap_scan, "time", clock)
    return clock


def edit(number, text):
    return {"app.py": LINES.replace(f"line {number}\n", f"{text}\n")}


def both(files, conflict):
    return {
        "a": [{"task": "b", "files": files, "conflict": conflict}],
        "b": [{"task": "a", "files": files, "conflict": conflict}],
    }


def test_an_overlap_becomes_a_conflict_and_goes_away(box, bench):
    a = bench.task("a", {"only-a": "1", "x.log": "a"})
    box.commit(edit(1, "a"), box.folder / "a")
    bench.task("b", edit(18, "b") | {"x.log": "b"})
    bench.task("c", {"only-c": "1"})
    assert bench.scan() == both(["app.py"], False)
    box.write(edit(1, "b"), box.folder / "b")
    assert bench.scan() == both(["app.py"], True)
    box.write({"app.py": LINES}, box.folder / "b")
    assert bench.scan() == {} and bench.store.task(a.id).state is State.DONE


@pytest.mark.parametrize(("theirs", "conflict"), [("same", False), ("different", True)])
def test_untracked_files_count(bench, theirs, conflict):
    name = os.fsdecode(b"new \xff\n.txt")
    bench.task("a", {name: "same"})
    bench.task("b", {name: theirs})
    assert bench.scan() == both([name], conflict)


@pytest.mark.parametrize("moved", [True, False])
def test_an_edit_follows_a_rename_but_conflicts_with_a_deletion(box, bench, moved):
    bench.task("a", {"moved.py": LINES} if moved else {})
    (box.folder / "a/app.py").unlink()
    bench.task("b", edit(1, "b"))
    assert bench.scan() == both(["app.py"], not moved)


def test_memory_files_and_placed_files_are_neither_overlaps_nor_conflicts(box, bench):
    for name, line in (("a", 1), ("b", 18)):
        bench.task(name, edit(line, name) | {"CLAUDE.md": f"# Lessons\n{name}\n", "README.md": name})
        box.git("update-index", "--skip-worktree", "README.md", cwd=box.folder / name)
    assert bench.scan() == both(["app.py"], False)


@pytest.mark.parametrize(
    "keys",
    [
        {"after": ("a",)}, {"after": ("between",)}, {"attempt_of": 1}, {"target": "release"},
        {"mode": "plan"}, {"state": State.MERGED}, {"cleaned": True}, {"prepared": False},
    ],
    ids=str,
)  # fmt: skip
def test_what_is_no_overlap(bench, keys):
    bench.task("a", edit(1, "a"))
    bench.task("between", {}, after=("a",), cleaned=True)
    bench.task("b", edit(1, "b"), **keys)
    assert bench.scan() == {}


def test_tries_overlap_with_others_but_not_with_each_other(bench):
    job = bench.task("job", {}, prepared=False)
    for name in ("try-1", "try-2"):
        bench.task(name, edit(1, name), attempt_of=job.id)
    bench.task("next", edit(1, "next"), after=("job",))
    bench.task("planner", edit(1, "planner"), mode="plan", building=True)
    others = {name: [overlap["task"] for overlap in found] for name, found in bench.scan().items()}
    assert others.pop("planner") == ["try-1", "try-2", "next"]
    assert others == {name: ["planner"] for name in ("try-1", "try-2", "next")}


def test_each_agent_gets_one_note_whatever_happens_later(box, bench):
    many = {f"file-{number:02}": "same" for number in range(24)}
    a, b = bench.task("a", edit(1, "a") | many), bench.task("b", edit(18, "b") | many)
    bench.scan()
    box.git("stash", "-u", cwd=box.folder / "b")
    assert bench.scan() == {}
    box.write(edit(1, "b"), box.folder / "b")
    bench.scanner = overlap_scan.Scanner(bench.context)
    assert bench.scan() == both(["app.py"], True)
    for task, other in ((a, "b"), (b, "a")):
        [note] = messages.undelivered(bench.store, task)
        assert note.kind == "note" and f"`{other}`" in note.text and f"Build {{{other}}}." in note.text
        assert "- app.py\n" in note.text and "- and 5 more\n" in note.text


def test_a_scan_takes_no_lock_and_leaves_no_trace(box, bench):
    for name in "ab":
        bench.task(name, edit(1, name) | {"secret": name})
        (box.repo / f".git/worktrees/{name}/index.lock").touch()
    (box.repo / ".git/index.lock").touch()
    (box.home / ".gitconfig").write_text("[user]\nuseConfigOnly = true\n[commit]\ngpgSign = true\n")

    def state():
        paths = [path for path in (box.repo / ".git").rglob("*") if "supervisor" not in path.parts]
        return set(paths), [path.stat().st_mtime_ns for path in paths if "index" in path.name]

    box.git("hash-object", "-w", "--stdin")  # listing an untracked file stores the empty blob
    before = state()
    assert bench.scan() == both(["app.py", "secret"], True)
    assert state() == before and not list((box.folder / "tmp").iterdir())


def test_without_a_change_nothing_is_merged_or_written_again(bench):
    bench.task("a", edit(1, "a"))
    bench.task("b", edit(1, "b"))
    log = bench.git_calls()
    bench.scan()
    revision = bench.store.revision()
    assert bench.scan() == bench.scan() == both(["app.py"], True)
    assert log.read_text().count("merge-tree") == 1 and bench.store.revision() == revision


def test_a_worktree_in_a_merge_keeps_its_last_result_and_one_that_is_gone_has_none(box, bench):
    bench.task("a", edit(1, "a") | {"later": "a"})
    bench.task("b", {})
    box.commit(edit(18, "b"), box.folder / "b")
    assert bench.scan() == both(["app.py"], False)
    box.commit(edit(18, "main") | {"later": "main"})
    box.git("merge", "main", cwd=box.folder / "b", code=1)
    assert bench.scan() == both(["app.py"], False)
    shutil.rmtree(box.folder / "b")
    assert bench.scan() == {}


@pytest.mark.parametrize("moment", ["diff", "write-tree", "commit-tree"])
def test_a_worktree_that_vanishes_during_a_scan_is_skipped(box, bench, moment):
    for name in ("gone", "a", "b"):
        bench.task(name, edit(1, name))
    real = (box.bin / "git").resolve()
    box.program("git", f'case "$* " in *" {moment} "*) rm -rf {box.folder}/gone;; esac; exec {real} "$@"')
    assert bench.scan() == both(["app.py"], True)


def test_a_merge_ends_an_overlap_without_a_scan(bench):
    a, _ = bench.task("a", edit(1, "a")), bench.task("b", edit(1, "b"))
    bench.scan()
    bench.store.move(a, State.MERGED, "")
    assert [task.overlaps for task in listing.tasks(bench.project)] == [[], []]
    assert not bench.tick() and [task.overlaps for task in bench.store.tasks()] == [[], []]


def test_scans_run_while_an_agent_works_once_after_and_on_request(bench, clock):
    a, _ = bench.task("a", {}, state=State.WORKING), bench.task("b", {})

    def after(seconds):
        clock.sleep(seconds)
        return bench.tick()

    assert [after(seconds) for seconds in (0, 1.9, 0.2, 2.9, 0.2)] == [False, False, True, False, True]
    bench.store.move(a, State.WAITING, "")
    assert [after(seconds) for seconds in (0, 5, 500)] == [True, False, False]
    bench.store.layout.scan_request.touch()
    assert [after(seconds) for seconds in (0, 5)] == [True, False]


def test_a_task_with_no_rival_is_never_scanned(bench, clock):
    bench.task("a", {}, state=State.WORKING)
    assert not bench.tick()
    clock.sleep(10)
    assert not bench.tick()


def test_a_costly_scan_is_followed_by_a_long_rest(bench, clock):
    a, _ = bench.task("a", {}, state=State.WORKING), bench.task("b", {})
    bench.tick()
    clock.now, clock.cost = 200, 2
    assert bench.tick()
    clock.now = 231
    assert not bench.tick()
    bench.store.move(a, State.DONE, "")
    assert bench.tick() and clock.now == 232 + 2


def test_status_asks_only_for_tasks_that_could_conflict_and_only_when_the_last_scan_is_old(
    bench, monkeypatch
):
    woken, layout = [], bench.store.layout
    monkeypatch.setattr(Project, "wake", lambda self: woken.append(layout.scan_request.exists()))
    bench.task("a", {})
    bench.task("next", {}, after=("a",))
    listing.ask_for_scan(bench.project)
    bench.task("b", {})
    mark_scanned(layout, 600)
    listing.ask_for_scan(bench.project)
    assert woken == []
    for moment in (time.time() - 601, time.time() + 3600):
        os.utime(layout.folder / "scanned", (moment, moment))
        listing.ask_for_scan(bench.project)
    assert woken == [True, True]


def test_the_table_puts_conflicts_first_and_stays_short(bench, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    found = [{"task": "b", "files": ["\033[2Jx"], "conflict": False}] * 4
    found.append({"task": "c", "files": list("vwxyz"), "conflict": True})
    assert table(bench.project, [bench.task("a", {}, overlaps=found)]).split("\n")[2:] == [
        "  CONFLICTS with c: v, w, x and 2 more", "  overlaps b: x", "  overlaps b: x", "  and 2 more",
    ]  # fmt: skip


def test_working_agents_are_warned_with_nobody_looking(team):
    for name in "ab":
        team.script(name, f"RUN: echo {name} > README.md; {team.pause()}\nRUN: true\n{DONE}")
    team.start(a="Reword the title.", b="Translate the title.")
    until(lambda: len(team.sql("SELECT 1 FROM messages WHERE state = 'sent' AND kind = 'note'")) == 2)
    assert {name: task["overlaps"] for name, task in team.tasks().items()} == both(["README.md"], True)
    assert "\n  CONFLICTS with b: README.md\n" in team.box.supervisor("status").stdout
    team.release()
    for name, intent in (("a", "Translate the title."), ("b", "Reword the title.")):
        team.wait(name, "done")
        [note] = team.heard(name, "note")
        assert intent in note and "README.md" in note


def test_a_persons_edits_show_when_no_keeper_runs(team):
    bench = Bench(team.box)
    bench.task("a", edit(1, "a"))
    bench.task("b", edit(18, "b"))
    assert team.json("status")["keeper"] is None
    expected = both(["app.py"], False)
    until(lambda: {task.name: task.overlaps for task in bench.store.tasks()} == expected, team.evidence)
    until(lambda: team.json("status")["keeper"] is None, "the keeper to leave")
