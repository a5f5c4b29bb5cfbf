"""A memory file is whatever Claude loads as one, however it is reached."""

import json
import os
import re

import pytest

from supervisor.files import template
from supervisor.learnings import memory_files
from supervisor.project import scaffold
from tests.team import DONE

OURS = ".claude/CLAUDE.md"
NOTES = "# App\n\n## Habits\n\n- old\n"
CHAIN = {f"{n}.md": f"@{n + 1}.md" for n in range(1, 7)}
MENTIONS = (
    "@1.md and @dot.md. `@code.md` @part.md#top **@bold.md** me@mail.md @package.json @d/link.md\n\n"
    "```\n@fence.md\n```\n\n<!-- @comment.md -->\n"
)
MENTIONED = ["dot.md", "code.md", "part.md", "bold.md", "mail.md", "package.json", "fence.md", "comment.md"]


def lay_out(box, files):
    """Write files. A text such as `-> PATH` makes a symlink."""
    for name, text in files.items():
        box.write({name: text})
        if text.startswith("-> "):
            (box.repo / name).unlink()
            (box.repo / name).symlink_to(text[3:])


def commit(box, files):
    lay_out(box, files)
    box.git("add", "-A")
    box.git("commit", "-qm", "Add instructions")


def loaded_by_claude(box, api):
    before = len(api.requests())
    box.run("claude", "-p", "hello")
    sent = json.dumps(api.requests()[before:])
    return {os.path.realpath(path) for path in re.findall(r"Contents of (/\S+)", sent)}


@pytest.mark.parametrize(
    "files",
    [
        {"AGENTS.md": "@more.md", "more.md": "a", ".claude/AGENTS.md": "b", ".claude/rules/x/y.md": "c"},
        {"AGENTS.md": "a", "CLAUDE.local.md": "b"},
        {"CLAUDE.md": "-> AGENTS.md", "AGENTS.md": "@CLAUDE.md @a.md", "a.md": "a", OURS: "b"},
        {"CLAUDE.md": MENTIONS, "d/link.md": "-> ../e/real.md", "e/real.md": "@next.md"}
        | dict.fromkeys([*MENTIONED, "d/next.md", "e/next.md"], "text")
        | CHAIN,
    ],
)
def test_we_find_what_the_real_claude_loads(box, api, real_claude, files):
    lay_out(box, files)
    found = {os.path.realpath(box.repo / name) for name in memory_files.loaded_files(box.repo)}
    assert found == loaded_by_claude(box, api)


def test_claude_still_loads_agents_md_after_init(box, api, real_claude):
    commit(box, {"AGENTS.md": NOTES, ".claude/AGENTS.md": "more"})
    box.supervisor("init")
    expected = {str(box.repo / name) for name in (OURS, "AGENTS.md", ".claude/AGENTS.md")}
    assert loaded_by_claude(box, api) == expected


def test_a_projects_own_claude_md_decides_about_agents_md(box):
    box.write({"AGENTS.md": NOTES, "CLAUDE.md": "mine"})
    scaffold.scaffold(box.repo, {})
    assert (box.repo / OURS).read_text() == template("CLAUDE.md")


def test_an_update_keeps_the_import(box):
    box.write({"AGENTS.md": NOTES})
    written = scaffold.scaffold(box.repo, {}).hashes
    box.write({"CLAUDE.md": "mine"})
    scaffold.scaffold(box.repo, written, update=True)
    assert "AGENTS.md" in memory_files.loaded_files(box.repo)


@pytest.mark.parametrize(
    ("text", "after"),
    [
        (template("CLAUDE.md") + "- mine\n", "\n@../AGENTS.md\n"),
        ("# A\r\nRun collect-learnings", "\r\n\r\n@../AGENTS.md\r\n"),
        ("# Written by the user\n", ""),
    ],
    ids=["edited", "crlf", "own"],
)
def test_doctor_repairs_a_template_that_hides_agents_md(team, box, text, after):
    def findings(*flags):
        return [f for f in team.json("doctor", *flags, code=None)["findings"] if f["check"] == "memory"]

    box.write({"AGENTS.md": NOTES, OURS: text})
    (finding,) = findings()
    assert "@../AGENTS.md" in finding["next"] and finding["fixable"] == bool(after)
    assert bool(findings("--fix")) == (not after)
    assert (box.repo / OURS).read_bytes().decode() == text + after


def test_ignored_instructions_reach_the_real_agent_and_stay_out_of_its_commit(real, box, api):
    commit(box, {".gitignore": "CLAUDE.local.md\nAGENTS.md\nprivate/\n", "CLAUDE.md": "@AGENTS.md"})
    marked = {"CLAUDE.local.md": "MARK-1 @private/a.md", "AGENTS.md": "MARK-2 @new.md", "new.md": "MARK-3"}
    lay_out(
        box, marked | {"private/a.md": "-> b/c.md", "private/b/c.md": "@d.md", "private/b/d.md": "MARK-4"}
    )
    real.write(job={"prompt": f"RUN: touch made\n{DONE}", "headless": "yes"})
    box.supervisor("--billing", "api")
    real.wait("job", "done")
    assert set(re.findall(r"MARK-(\d)", json.dumps(api.requests()))) == set("1234")
    assert box.git("diff", "--name-only", "main", "job") == "made"


def test_what_else_is_copied_and_what_is_not(team, box):
    imports = "@package.json @.env @node_modules/x/AGENTS.md"
    commit(box, {".gitignore": ".mcp.json\nnode_modules\n", "CLAUDE.md": imports, "package.json": "{}"})
    box.write({".mcp.json": "{}", "AGENTS.md": "a", "package.json": "[]", "node_modules/x/AGENTS.md": "b"})
    team.start(job=f"RUN: echo >> package.json\n{DONE}")
    team.wait("job", "done")
    there = set(os.listdir(team.worktree("job")))
    assert {".mcp.json", "AGENTS.md"} <= there and ".env" not in there
    assert box.git("diff", "--name-only", "main", "job") == "package.json"
    assert box.git("show", "job:package.json") == "{}"
    box.supervisor("clean", "job", "--force")
    box.supervisor("restore", "job")
    assert {".mcp.json", "AGENTS.md"} <= set(os.listdir(team.worktree("job")))


LAYOUTS = {
    "link": ("AGENTS.md", {"CLAUDE.md": "-> AGENTS.md"}),
    "import": ("AGENTS.md", {"CLAUDE.md": "@AGENTS.md\n"}),
    "alone": ("AGENTS.md", {}),
    "chain": ("docs/notes.md", {"CLAUDE.md": "-> AGENTS.md", "AGENTS.md": "# Agents\n\n@docs/notes.md\n"}),
    "other-name": (".cursorrules", {OURS: "-> ../.cursorrules"}),
}


@pytest.mark.parametrize(("notes", "others"), LAYOUTS.values(), ids=LAYOUTS)
def test_lessons_pass_the_gates_are_collected_and_merge(team, box, notes, others):
    commit(box, {notes: NOTES} | others)
    steps = "RUN: echo '- from {0}' >> {1}; touch {0}.txt\n" + DONE
    team.start(**{name: {"prompt": steps.format(name, notes), "files": f"{name}.txt"} for name in "ab"})
    assert [team.wait(name, "done")["overlaps"] for name in "ab"] == [[], []]
    box.run("collect-learnings", "--yes")
    assert (box.repo / notes).read_text() == NOTES + "- from a\n- from b\n"
    box.supervisor("merge", "a", "b")
    for text in ((box.repo / notes).read_text(), box.git("show", f"main:{notes}")):
        assert sorted(re.findall("- .*", text)) == ["- from a", "- from b", "- old"]


@pytest.mark.parametrize(("notes", "others"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_learning_line_lands_in_the_file_with_the_text(team, box, notes, others):
    commit(box, {notes: NOTES} | others)
    team.start(job=r"SAY: LEARNING: Water first.\nOUTCOME: done")
    team.wait("job", "done")
    box.run("collect-learnings", "--yes")
    assert "- Water first." in (box.repo / notes).read_text()
    assert box.git("diff", "--name-only") == notes


@pytest.mark.parametrize(
    ("step", "committed"),
    [("echo '- new' >> CLAUDE.md", NOTES + "- new"), ("sed -i s/old/new/ AGENTS.md", NOTES[:-4] + "new")],
    ids=["added", "reworded"],
)
def test_uncommitted_lines_reach_the_agent_through_a_link_and_are_not_committed(team, box, step, committed):
    commit(box, {"AGENTS.md": NOTES, "CLAUDE.md": "-> AGENTS.md"})
    box.write({"AGENTS.md": NOTES + "- mine\n"})
    team.start(job=f"RUN: {step}\n{DONE}")
    team.wait("job", "done")
    assert "- mine\n" in (team.worktree("job") / "CLAUDE.md").read_text()
    assert box.git("show", "job:AGENTS.md") == committed


@pytest.mark.parametrize("step", ["echo @README.md >> CLAUDE.md; echo x >> README.md", "echo >> data.json"])
def test_an_import_does_not_open_other_files_to_a_task(team, box, step):
    commit(box, {"CLAUDE.md": "@data.json\n", "data.json": "{}"})
    team.start(job={"prompt": f"RUN: {step}\n{DONE}", "files": "src/", "rounds": 1})
    assert "changed files that it may not" in team.wait("job", "failed")["reason"]
