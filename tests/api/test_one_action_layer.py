"""Every shell gives the same notices and refusals. Git and the store are real, and no keeper runs."""

import asyncio
import json
import re
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import pytest
from mcp.server.mcpserver.exceptions import ToolError
from starlette.testclient import TestClient

from supervisor import actions
from supervisor.api import Supervisor, SupervisorError
from supervisor.cli import launching, main
from supervisor.dashboard.app import Ask, Confirm, Dashboard
from supervisor.mcp import tools
from supervisor.model import PullRequestRecord, Spec, State
from supervisor.project.models import Catalogue
from supervisor.project.project import Project, open_project
from supervisor.store import facts
from supervisor.tasks import merge_queue
from supervisor.web import server
from tests.sandbox import KEY


@dataclass
class Request:
    """One request, as each shell takes it. MCP has no tool for what only the user may do."""

    action: str
    args: tuple
    options: dict
    command: str
    body: dict
    keys: tuple
    tool: tuple | None = None


MERGE = Request("merge", ("a",), {}, "merge a --uncommitted edits", {"task": "a"}, ("m",))
PUSH = Request("merge", ("a",), {"push": True}, "merge a --push", {"task": "a", "push": True}, ("M",))
SEND = Request(
    "send", ("a", "Hi"), {}, "send a Hi", {"to": "a", "text": "Hi"}, ("s", *"Hi", "enter"),
    ("send", {"to": "a", "text": "Hi"}),
)  # fmt: skip
ADD = Request(
    "add", ("Go",), {}, "add Go", {"prompt": "Go"}, ("n", *"Go", "enter"), ("add", {"prompt": "Go"})
)  # fmt: skip
REDO = Request("redo", ("a",), {}, "redo a", {"task": "a"}, ("R", "enter"))
RESUME = Request("resume", ("a",), {}, "resume a", {"task": "a"}, ("r",))


def through_python(repo, request, monkeypatch, capsys):
    try:
        return Supervisor(repo).perform(request.action, *request.args, **request.options)["notices"], None
    except SupervisorError as error:
        return [], error.message


def through_cli(repo, request, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["supervisor", "-C", str(repo), *request.command.split()])
    with suppress(SystemExit):
        main.supervisor()
    printed = capsys.readouterr().err
    return re.findall(r"^Warning: (.*)", printed, re.M), next(iter(re.findall(r"Error: (.*)", printed)), None)


def through_web(repo, request, monkeypatch, capsys):
    client = TestClient(server.application(open_project(repo)))
    answer = client.post(f"/api/{request.action}", json=request.body).json()
    assert all(notice in answer["notice"] for notice in answer.get("notices", []))
    return answer.get("notices", []), answer.get("error")


def through_dashboard(repo, request, monkeypatch, capsys):
    app, shown = Dashboard(open_project(repo)), []
    app.notify = lambda text, severity="information", **_: shown.append((severity, text))

    async def drive():
        async with app.run_test() as pilot:
            while app.selected_task is None:
                await pilot.pause(0.02)
            await pilot.press(request.keys[0])
            while not shown:
                if isinstance(app.screen, Ask | Confirm):
                    await pilot.press(*(request.keys[1:] if isinstance(app.screen, Ask) else "y"))
                await pilot.pause(0.05)

    asyncio.run(drive())
    errors = [text for severity, text in shown if severity == "error"]
    return [text for severity, text in shown if severity == "warning"], next(iter(errors), None)


def through_mcp(repo, request, monkeypatch, capsys):
    try:
        return json.loads(asyncio.run(tools.build(repo).call_tool(*request.tool)).content[0].text)[
            "notices"
        ], None
    except ToolError as error:
        return [], str(error)


def with_finished_task(box, name):
    """Return a new repository, whose task `a` is done."""
    repo = box.new_repo(f"{name}/app")
    box.write({".supervisor.conf": "[defaults]\nmodel = sonnet\n", ".env": ""}, repo)
    worktree, base = repo.parent / "a", box.git("rev-parse", "HEAD", cwd=repo)
    box.git("worktree", "add", "-qb", "a", worktree, cwd=repo)
    box.commit({"a.txt": "a\n"}, worktree)
    store = open_project(repo, create=True).store
    store.add_task(
        Spec("a", "a", "Write a.", "sonnet"), State.DONE, "", "human", worktree=str(worktree), prepared=True,
        target="main", base_commit=base, commit=box.git("rev-parse", "a", cwd=repo),
    )  # fmt: skip
    return repo, store


def board(store):
    return [(task.name, task.state, task.merge_into) for task in store.tasks()]


def undone(box, repo, store):
    facts.is_undone(store.named("a")).write(store, True)


def weakened_tests(box, repo, store):
    facts.weakened_tests(store.named("a")).write(store, ["It deletes test_a.py."])


def open_pull_request(box, repo, store):
    record = PullRequestRecord(7, "https://forge.invalid/7", "origin", "main", "origin", "a", "0" * 40)
    store.change(store.named("a"), pull_request_record=record)


def behind(box, repo, store):
    box.git("clone", "-q", "--bare", repo, repo.parent / "origin")
    box.git("remote", "add", "origin", repo.parent / "origin", cwd=repo)
    box.commit({"b.txt": "b\n"}, repo)
    box.git("push", "-qu", "origin", "main", cwd=repo)
    box.git("reset", "-q", "--hard", "HEAD~", cwd=repo)


def uncommitted(box, repo, store):
    box.write({"a.txt": "edited\n"}, repo.parent / "a")


def in_merge_queue(box, repo, store):
    merge_queue.enter(store, store.named("a"), "main", "human")


def without_claude(box, repo, store):
    (box.bin / "claude").unlink(missing_ok=True)


def stopped_without_claude(box, repo, store):
    for state in (State.QUEUED, State.STOPPED):
        store.move(store.named("a"), state, "")
    without_claude(box, repo, store)


def as_it_is(box, repo, store):
    pass


@pytest.fixture
def no_keeper(box, monkeypatch):
    monkeypatch.setattr(Project, "wake", lambda project: None)
    monkeypatch.setattr(Project, "catch_up", lambda project: None)
    monkeypatch.setattr(Project, "wait_until", lambda project, condition, seconds=None: True)
    monkeypatch.setattr(launching, "_await_launches", lambda project, names: [])
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.chdir(box.folder)
    box.program("claude", "echo 9.0.0")
    monkeypatch.setattr("supervisor.project.models._fetch", lambda *_: Catalogue())


@pytest.mark.parametrize(
    ("situation", "request_", "notices", "is_refused"),
    [
        (as_it_is, MERGE, 0, False),
        (undone, MERGE, 1, False),
        (weakened_tests, MERGE, 1, False),
        (open_pull_request, MERGE, 1, False),
        (behind, MERGE, 1, False),
        (uncommitted, MERGE, 1, False),
        (behind, PUSH, 0, False),
        (as_it_is, PUSH, 0, True),
        (in_merge_queue, SEND, 1, False),
        (behind, ADD, 1, False),
        (without_claude, ADD, 0, True),
        (without_claude, REDO, 0, True),
        (stopped_without_claude, RESUME, 0, True),
    ],
    ids=lambda value: getattr(value, "__name__", None) or getattr(value, "command", None),
)
def test_all_shells_give_the_same_notices_and_refusals(
    box, no_keeper, monkeypatch, capsys, situation, request_, notices, is_refused
):
    shells = [
        through_python,
        through_cli,
        through_web,
        through_dashboard,
        *[through_mcp] * bool(request_.tool),
    ]
    answers, boards = [], []
    for shell in shells:
        repo, store = with_finished_task(box, shell.__name__)
        situation(box, repo, store)
        before = board(store)
        answers.append(shell(repo, request_, monkeypatch, capsys))
        boards.append(board(store))
    expected, refusal = answers[0]
    assert (len(expected), refusal is not None) == (notices, is_refused)
    for shell, (found, error) in zip(shells, answers, strict=True):
        assert found == expected, shell.__name__
        assert refusal in error if is_refused else error is None, shell.__name__
    assert boards == [boards[0]] * len(shells)
    assert (boards[0] == before) == is_refused


def test_a_preview_has_the_notices_and_a_question_and_changes_nothing(box, no_keeper):
    repo, store = with_finished_task(box, "only")
    undone(box, repo, store)
    api, before = Supervisor(repo), store.tasks()
    previews = {name: api.preview(name, "a") for name in ("merge", "discard", "redo", "stop", "restore")}
    assert store.tasks() == before and (repo.parent / "a/a.txt").exists()
    assert [name for name, preview in previews.items() if preview["question"]] == ["merge", "stop"]
    assert previews["merge"]["notices"] == api.perform("merge", "a")["notices"] != []
    with pytest.raises(SupervisorError):
        Supervisor(repo, assistant=True).preview("merge", "a")
    with pytest.raises(SupervisorError):
        api.preview("mark_seen", 0)


def test_a_pipeline_that_adds_nothing_has_another_summary(box, no_keeper):
    client = TestClient(server.application(open_project(box.repo)))
    body = {"prompt": "Find out.", "pipeline": "research", "model": "sonnet"}
    first, again = (client.post("/api/add", json=body).json() for _ in range(2))
    assert [task["name"] for task in first["result"]] == [task["name"] for task in again["result"]]
    assert first["summary"].startswith("Added") and "Added" not in again["summary"]


def test_a_preview_leaves_a_task_merged_whose_work_was_removed_by_hand(box, no_keeper):
    repo, store = with_finished_task(box, "only")
    box.git("merge", "-q", "--no-ff", "-m", "Land a", "a", cwd=repo)
    task, landed_as = store.named("a"), box.git("rev-parse", "HEAD", cwd=repo)
    store.move(task, State.MERGED, "", landed=task.commit, landed_as=landed_as)
    facts.landed_on(task).write(store, "main")
    facts.merge_commits(task).write(store, [landed_as])
    box.git("rm", "-q", "a.txt", cwd=repo)
    box.git("commit", "-qm", "Drop the feature", cwd=repo)
    Supervisor(repo).preview("merge", "a")
    assert store.named("a").state is State.MERGED
    Supervisor(repo).merge("a")
    assert facts.is_undone(task).read(store)


def test_a_merge_that_opens_a_pull_request_warns_of_weakened_tests(box, no_keeper):
    repo, store = with_finished_task(box, "only")
    store.set_keys(store.named("a"), {"merge": "pr"})
    weakened_tests(box, repo, store)
    assert Supervisor(repo).preview("merge", "a")["notices"] == ["a: It deletes test_a.py."]


def test_an_action_wakes_the_keeper_while_another_thread_has_a_transaction(box, no_keeper, monkeypatch):
    project, began, woken = open_project(box.repo, create=True), threading.Event(), []
    monkeypatch.setattr(Project, "wake", lambda project: woken.append(project))

    def hold_the_store():
        with project.store.transaction():
            began.set()
            time.sleep(0.3)

    def run(project):
        other.start()
        began.wait(10)

    other = threading.Thread(target=hold_the_store)
    actions.Action(run, actions.Who.USER, "try", lambda *_: "Tried.")(project)
    other.join()
    assert woken and project.user.summary == "Tried."


def test_starting_what_is_no_draft_gives_a_notice(box, no_keeper):
    repo, store = with_finished_task(box, "only")
    done = Supervisor(repo).perform("start", "a")
    assert len(done["notices"]) == 1 and board(store) == [("a", State.DONE, None)]


@pytest.mark.parametrize(("action", "notices"), [("stop", 1), ("discard", 0), ("redo", 0)])
def test_merging_again_is_advised_only_for_work_that_is_still_there(box, no_keeper, action, notices):
    repo, store = with_finished_task(box, "only")
    in_merge_queue(box, repo, store)
    found = Supervisor(repo).perform(action, "a")["notices"]
    assert sum("`supervisor merge`" in notice for notice in found) == notices


@pytest.mark.parametrize(
    ("route", "body"),
    [
        *(("add", f'{{"prompt": "Go", "draft": true, "{key}": "x"}}') for key in ("user", "action", "self")),
        ("add", '{"prompt": "Go", "draft": "yes"}'),
        ("add", '{"prompt": "Go", "Prompt-File": "README.md"}'),
        ("merge", '{"task": "a", "push": "no"}'),
        ("merge", '{"task": "a", "force": true}'),
        ("send", '{"to": "a", "text": "Hi", "reply_to": 99999999999999999999}'),
        ("seen", '{"until": NaN}'),
        ("stop", "{}"),
        ("stop", "[]"),
    ],
)
def test_a_bad_body_is_refused_and_changes_nothing(box, no_keeper, route, body):
    repo, store = with_finished_task(box, "only")
    answer = TestClient(server.application(open_project(repo))).post(f"/api/{route}", content=body)
    assert answer.status_code == 400 and board(store) == [("a", State.DONE, None)]


def test_the_screens_say_how_to_undo_a_discard(box, no_keeper):
    client = TestClient(server.application(open_project(with_finished_task(box, "web")[0])))
    assert "Restore undoes that." in client.post("/api/discard", json={"task": "a"}).json()["notice"]

    app, shown = Dashboard(open_project(with_finished_task(box, "dashboard")[0])), []
    app.notify = lambda text, **_: shown.append(text)

    async def discard():
        async with app.run_test() as pilot:
            while app.selected_task is None:
                await pilot.pause(0.02)
            await pilot.press("D")
            while not shown:
                await pilot.pause(0.05)

    asyncio.run(asyncio.wait_for(discard(), 60))
    assert "Restore undoes that." in shown[0]
