"""Worktrees, history and the store, through the API."""

import os

import pytest

from supervisor.errors import SupervisorError
from supervisor.learnings.collect import apply_answers, unanswered
from supervisor.learnings.harvest import harvest
from supervisor.model import HUMAN, Spec, State
from supervisor.project.project import open_project

MEMORY = ".claude/CLAUDE.md"
SEED = "# App\n\n## Known Pitfalls\n\n- old\n"


def pending(project):
    return unanswered(project.reopened().store, project.repository)


def answer(project, accepted, declined=()):
    return apply_answers(project.created().store, project.repository, accepted, declined)


@pytest.fixture
def project(box):
    return open_project(box.repo, create=True)


def worktree(box, name):
    box.git("worktree", "add", "-qb", name, box.folder / name)
    return box.folder / name


def launch(box, project, name, seeds):
    folder = worktree(box, name)
    task = project.store.add_task(Spec(name, name), State.DONE, "done", HUMAN, worktree=str(folder))
    box.write(seeds, folder)
    box.write(seeds, project.store.layout.seeds(task.id))
    return task, folder


def offered(project):
    return [lesson.added for lesson in pending(project).lessons]


def collect(project):
    return answer(project, pending(project).lessons)


def read(box, name=MEMORY):
    return (box.repo / name).read_bytes().decode()


def test_deleted_lines_stay_deleted_before_and_after_collecting(box, project):
    _, folder = launch(box, project, "a", {MEMORY: SEED})
    box.write({MEMORY: SEED + "- new\n"}, folder)
    project.store.add_learning("a", "Old.")
    emptied = SEED.replace("- old\n", "")
    box.write({MEMORY: emptied})
    collect(project)
    assert read(box) == emptied + "- new\n"
    box.write({MEMORY: emptied})
    assert offered(project) == []
    box.write({MEMORY: SEED + "- new\n  and more\n"}, folder)
    collect(project)
    assert read(box) == emptied + "- and more\n"


@pytest.mark.parametrize("how", ["--ff-only", "--no-ff", "--squash"])
def test_a_line_that_was_merged_and_then_deleted_stays_deleted(box, project, how):
    box.commit({MEMORY: SEED})
    task, folder = launch(box, project, "a", {MEMORY: SEED})
    box.commit({MEMORY: SEED + "- merged\n"}, folder)
    project.store.add_learning("a", "merged")
    harvest(project.store, project.repository, task)
    box.git("merge", how, "--no-edit", "a")
    box.git("commit", "--allow-empty", "-qm", "Land")
    assert offered(project) == []
    box.write({MEMORY: SEED})
    assert offered(project) == []
    box.commit({MEMORY: SEED})
    box.write({MEMORY: SEED + "- merged\n- later\n"}, folder)
    assert offered(project) == ["- later"]


def test_a_foreign_worktree_is_compared_with_the_merge_base(box, project):
    box.commit({"CLAUDE.md": SEED})
    folder = worktree(box, "theirs")
    box.commit({"CLAUDE.md": SEED + "- committed\n"}, folder)
    box.write({"CLAUDE.md": SEED + "- committed\n- unsaved\n"}, folder)
    box.commit({"CLAUDE.md": "# App\n"})
    assert offered(project) == ["- committed", "- unsaved"]
    assert pending(project).warnings == []


def test_an_untracked_copy_is_compared_with_all_that_the_owner_is_known_to_have_had(box, project):
    launch(box, project, "ours", {MEMORY: SEED + "- seeded\n"})
    folder = worktree(box, "bash")
    box.write({MEMORY: SEED + "- seen\n"})
    collect(project)
    box.write({MEMORY: SEED})
    box.write({MEMORY: SEED + "- seeded\n- seen\n- new\n"}, folder)
    assert offered(project) == ["- new"]
    assert "bash started from" in pending(project).warnings[0]


def test_harvested_lessons_outlive_the_worktree(box, project):
    box.write({MEMORY: SEED})
    task, folder = launch(box, project, "a", {MEMORY: SEED})
    grown = SEED + "  - detail\n\n## Build\n\n- new\n"
    box.write({MEMORY: grown}, folder)
    for _ in range(2):
        harvest(project.store, project.repository, task)
    box.git("worktree", "remove", "--force", folder)
    harvest(project.store, project.repository, task)
    assert [row.status for row in project.store.learnings()] == ["new", "new"]
    collect(project)
    assert read(box) == grown
    assert [row.status for row in project.store.learnings()] == ["collected", "collected"]


def test_a_declined_lesson_is_not_offered_by_anyone_again(box, project):
    box.write({MEMORY: SEED})
    project.store.add_learning("a", "Use  pnpm")
    project.store.add_learning("b", "use pnpm.")
    answer(project, [], pending(project).lessons)
    assert [row.status for row in project.store.learnings()] == ["declined", "declined"]
    _, folder = launch(box, project, "c", {MEMORY: SEED})
    box.write({MEMORY: SEED + "* USE PNPM\n"}, folder)
    assert offered(project) == []
    assert read(box) == SEED


def test_an_offer_answered_twice_is_written_once(box, project):
    box.write({MEMORY: SEED})
    project.store.add_learning("a", "new")
    lessons = pending(project).lessons
    assert list(answer(project, lessons)) == [MEMORY]
    assert answer(project, lessons) == {}
    assert read(box) == SEED + "- new\n"


@pytest.mark.parametrize(
    ("files", "name", "gains"),
    [
        ({MEMORY: SEED, "CLAUDE.md": SEED}, MEMORY, "- new\n"),
        ({MEMORY: "# A\n", "CLAUDE.md": "### known pitfalls:\n- x\n"}, "CLAUDE.md", "- new\n"),
        ({MEMORY: "# A\n", "CLAUDE.md": "# B\n"}, MEMORY, "\n## Known Pitfalls\n\n- new\n"),
        ({"CLAUDE.md": ""}, "CLAUDE.md", "## Known Pitfalls\n\n- new\n"),
    ],
)
def test_where_a_learning_line_goes(box, project, files, name, gains):
    box.write(files)
    project.store.add_learning("a", "new")
    collect(project)
    assert {each: read(box, each) for each in files} == files | {name: files[name] + gains}


@pytest.mark.parametrize("target", [MEMORY, "AGENTS.md"])
def test_the_owners_file_keeps_its_form(box, project, target):
    text = "\ufeff" + SEED.replace("\n", "\r\n")
    box.write({target: text})
    (box.repo / "CLAUDE.md").symlink_to(target)
    box.git("add", ".")
    box.git("commit", "-qm", "Add memory")
    (box.repo / target).chmod(0o640)
    box.write({target: SEED + "- new\n"}, worktree(box, "a"))
    box.write({target: SEED + "- other\n"}, worktree(box, "b"))
    assert pending(project).warnings == []
    collect(project)
    assert read(box, target) == text + "- new\r\n- other\r\n"
    assert (box.repo / "CLAUDE.md").is_symlink()
    assert (box.repo / target).stat().st_mode & 0o777 == 0o640


def test_a_file_that_only_the_agent_has_is_created(box, project):
    box.write({MEMORY: SEED})
    _, folder = launch(box, project, "a", {MEMORY: SEED})
    box.write({"CLAUDE.md": "# Notes\n\n- old\n- new\n"}, folder)
    collect(project)
    assert (read(box), read(box, "CLAUDE.md")) == (SEED, "# Notes\n\n- new\n")


def test_unreadable_files_are_warnings(box, project):
    box.write({MEMORY: SEED})
    task, folder = launch(box, project, "a", {MEMORY: SEED})
    box.write({MEMORY: SEED + "- new\n", "CLAUDE.md": "- x".encode("utf-16")}, folder)
    os.mkfifo(worktree(box, "b") / "CLAUDE.md")
    (worktree(box, "c") / "CLAUDE.md").symlink_to(box.home / ".gitconfig")
    offer = pending(project)
    assert [lesson.text for lesson in offer.lessons] == ["- new"]
    for warning, why in zip(offer.warnings, ["not UTF-8", "not a file", "outside"], strict=True):
        assert why in warning
    harvest(project.store, project.repository, task)
    assert "not UTF-8" in project.store.events()[-1].text


def test_a_refusal_changes_neither_file_nor_answers(box, project):
    box.write({MEMORY: SEED, "CLAUDE.md": "```\nopen\n"})
    _, folder = launch(box, project, "a", {MEMORY: SEED})
    box.write({MEMORY: SEED + "- one\n", "CLAUDE.md": "- two\n"}, folder)
    with pytest.raises(SupervisorError, match="code fence"):
        collect(project)
    assert read(box) == SEED
    assert offered(project) == ["- one", "- two"]
