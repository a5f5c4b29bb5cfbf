"""Issues become tasks, and close when those are merged: with the real seeds, gh and glab."""

import asyncio
import json

import pytest

from supervisor.mcp.tools import build
from tests.team import DONE


@pytest.fixture
def seeds(box, bun_tools):
    """`seeds(*args)` runs the real `sd` in a repository that has its tracker committed."""
    box.run("sd", "init")
    return lambda *args: json.loads(box.run("sd", *args, "--json").stdout)


def test_the_users_own_claude_works_through_a_milestone_from_seeds(real, box, api, seeds):
    def create(title, *flags):
        return seeds("create", "--title", title, *flags)["id"]

    first = create("Schema", "--labels", "m1", "--description", "Add $(it).", "--priority", "3")
    second, outside = create("Writer", "--labels", "m1"), create("Elsewhere")
    stuck = create("Stuck", "--labels", "m1")
    create("Everything", "--labels", "m1", "--type", "epic")
    seeds("dep", "add", second, first)
    seeds("dep", "add", stuck, outside)
    box.git("add", "-A")
    box.git("commit", "-qm", "Add issues")
    box.supervisor("init", "--mcp")
    add = [
        "add",
        "--issues",
        "--label",
        "m1",
        "--parent",
        "m1",
        "--draft",
        "--merge",
        "auto",
        "--check",
        "ls *.txt",
    ]
    assert "would add 2 drafts" in box.supervisor(*add, code=1).stderr and not real.tasks()
    warnings = box.supervisor(*add, "--yes").stderr
    assert "is an epic" in warnings and f"{stuck} is left out, as it is blocked by {outside}" in warnings
    assert "no issue to add" in box.supervisor(*add, "--yes").stdout
    assert "has a task already" in box.supervisor("add", "--issue", first, "--draft", code=1).stderr
    one, two = f"issue-{first}", f"issue-{second}"
    assert [
        (t["name"], t["after"], t["priority"]) for t in real.json("status", "--parent", "m1")["tasks"]
    ] == [
        (one, [], 4),
        (two, [one], 3),
    ]

    def call(tool, **given):
        return f"TOOL: mcp__supervisor__{tool} {json.dumps(given)}"

    api.scripts["mine"] = [
        call("next", milestone="m1"),
        call("claim", name="m1"),
        call("done", name=one),
        f"RUN: touch {real.worktree(one)}/schema.txt",
        call("done", name=one, result="Made the schema.", learnings=["Ids are texts."]),
        call("wait", names=[one]),
        call("claim", name="m1"),
        f"RUN: touch {real.worktree(two)}/writer.txt",
        call("done", name=two, result="Made the writer."),
        call("wait", names=["m1", two]),
    ]
    box.run(
        "claude",
        "-p",
        "--model",
        "mine",
        "--allowedTools",
        "mcp__supervisor",
        "Bash",
        "--add-dir",
        box.folder,
        stdin="Do m1.",
    )
    seen = json.dumps([r["body"] for r in api.requests() if r["body"] and r["body"].get("tools")][-1])
    for text in ("Add $(it).", "does not pass its check", "Ids are texts. (from", "Made the schema."):
        assert text in seen
    assert [task["state"] for task in real.tasks().values()] == ["done", "merged", "merged"]
    assert [seeds("show", each)["issue"]["status"] for each in (first, second, stuck)] == [
        "closed",
        "closed",
        "open",
    ]
    assert not real.inbox() and sorted(path.name for path in box.repo.glob("*.txt")) == [
        "schema.txt",
        "writer.txt",
    ]


def test_every_tools_description_fits_and_a_tool_takes_a_repository(team, box):
    other = box.new_repo("other")
    box.supervisor("add", "--draft", "--name", "theirs", "Later.", cwd=other)
    server = build(box.repo)
    for tool in asyncio.run(server.list_tools()):
        assert len(tool.description.encode()) < 2048 and "repository" in tool.input_schema["properties"]
    for named in ("other", str(other)):
        assert "theirs" in str(
            asyncio.run(server.call_tool("status", {"repository": named, "state": "draft"}))
        )
    assert "theirs" not in str(asyncio.run(server.call_tool("status", {})))


def test_a_forges_ready_issues_and_blockers_and_closing(team, box, forge):
    first = forge.add_issue("First")
    second = forge.add_issue("Second", blockers=(first,))
    for name in ("issue-1", "issue-2"):
        team.script(name, f"RUN: touch {name}\n{DONE}")
    box.supervisor("add", "--issues", "--yes", "--model", "haiku")
    assert list(team.tasks()) == ["issue-1"]
    box.supervisor("add", "--issue", f"#{second}", "--model", "haiku", "--wait")
    assert team.tasks()["issue-2"]["after"] == ["issue-1"]

    box.supervisor("merge", "issue-1")
    assert [issue.is_open for issue in forge.issues.values()] == [False, True]
    box.supervisor("redo", "issue-2", "--wait")
    forge.offline = True
    box.supervisor("merge", "issue-2")
    [item] = team.inbox()
    assert item["kind"] == "tracker" and "issue 2 is still open" in item["text"]


def test_beads_is_called_as_its_documentation_says(team, box):
    shown = {"id": "bd-2", "title": "Two", "status": "open", "priority": 0, "issue_type": "task"}
    blocker = {"id": "bd-1", "status": "open", "dependency_type": "blocks"}
    box.write({".beads/show": json.dumps([shown | {"dependencies": [blocker]}])})
    assert "`bd` is not installed" in box.supervisor("add", "--issue", "bd-2", "--draft", code=1).stderr
    box.program("bd", '[ "$*" = "show bd-2 --json" ] && cat .beads/show')
    assert "blocked by bd-1" in box.supervisor("add", "--issue", "bd-2", "--draft").stderr
    assert team.tasks()["issue-bd-2"]["priority"] == 1
    for wrong in ("--all", "a b", "bd-3"):
        box.supervisor("add", f"--issue={wrong}", "--draft", code=1)


def test_a_merge_into_a_branch_that_only_ends_like_its_target_closes_no_issue(team, box, github):
    box.git("branch", "release/main")
    numbers = [github.add_issue(title) for title in ("It crashes", "It is slow")]
    for number in numbers:
        team.script(f"issue-{number}", f"RUN: touch file{number}\n{DONE}")
        box.supervisor("add", "--issue", number, "--model", "sonnet", "--wait")
    box.supervisor("merge", "issue-1", "--into", "release/main")
    box.supervisor("merge", "issue-2")
    box.supervisor("wait")
    assert {task["state"] for task in team.tasks().values()} == {"merged"}
    assert team.sql("SELECT task FROM events WHERE kind = 'closed'") == [("issue-2",)]
