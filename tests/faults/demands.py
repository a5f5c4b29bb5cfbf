"""What must hold at the end of a trial."""

import re
from pathlib import PurePath

from tests.faults.project import MISTAKES
from tests.landing.scenes import files, lines, states, tips
from tests.sandbox import until


def verify(team, remote, owner, names, sent, faults, strategy):
    box = team.box
    assert states(team) == dict.fromkeys(names, "merged")
    assert not (box.home / "twice").exists()
    _nothing_is_lost(team, sent, strategy)
    _checkout_is_the_owners(box, owner)
    assert box.git("rev-parse", "main") == box.git("rev-parse", "main", cwd=remote.path)
    for repository in (box.repo, remote.path):
        _main_was_always_good(box, repository)
        box.git("fsck", "--no-dangling", cwd=repository)
    assert team.sql("PRAGMA integrity_check") == [("ok",)] and not team.sql("PRAGMA foreign_key_check")
    _spending_is_bounded(team, names, sent, faults)
    _nothing_is_left(box, names)


def _nothing_is_lost(team, sent, strategy):
    box = team.box
    made, commits, added = (set(lines(box.home / name)) for name in ("files", "commits", "lines"))
    if strategy == "merge":  # the others land an agent's work in new commits
        commits |= set(lines(box.home / "agents-commits"))
    assert not (lost := made - set(files(box))), lost
    changed = [path for path in made if not PurePath(path).stem.startswith(_first_line(box.repo / path))]
    assert not changed, changed
    assert not (lost := commits - set(box.git("rev-list", "main").split())), lost
    assert not (lost := added - set(box.git("show", "main:list").splitlines())), lost
    assert not (lost := [(name, text) for name, text in sent if text not in "".join(team.heard(name))]), lost
    print(f"Kept: {len(made)} files, {len(commits)} commits, {len(added)} lines and {len(sent)} messages.")


def _first_line(path):
    return path.read_text().partition("\n")[0] or "(empty)"


def _checkout_is_the_owners(box, owner):
    owner.verify()
    status = box.run("git", "status", "--porcelain").stdout.splitlines()
    expected = {" M notes", *(f"?? {path}" for path in owner.edits if path not in ("notes", "private"))}
    assert set(status) == expected, status


def _main_was_always_good(box, repository):
    """Each commit that main has pointed at passes the checks, and has all that the one before it had."""
    had, before = set(), None
    pointed_at = tips(box, cwd=repository)
    for commit in pointed_at:
        paths = set(box.git("ls-tree", "-r", "--name-only", commit, cwd=repository).split())
        has = paths | set(box.git("show", f"{commit}:list", cwd=repository, code=None).splitlines())
        assert had <= has, f"{commit} lacks {had - has}"
        alone = [path for path in paths if path.endswith(".a") and f"{path[:-1]}b" not in paths]
        unfit = [each for each in has if re.search(r"\.unfit$|\.log$|^node_modules/|^[<=>]{7}", each)]
        assert not alone + unfit, f"{commit} has {alone + unfit}"
        if before:
            box.git("merge-base", "--is-ancestor", before, commit, cwd=repository)
        had, before = has, commit
    print(f"Green: {len(pointed_at)} tips of main in {repository.name}.")


def _spending_is_bounded(team, names, sent, faults):
    mistakes = [mistake for mistake in lines(team.box.home / "mistakes") if mistake != "none"]
    assert set(mistakes) == set(MISTAKES)
    conflicts = len(lines(team.box.home / "conflicts"))
    [(agents,)] = team.sql("SELECT count(*) FROM runs WHERE kind IN ('agent', 'review')")
    turns = sum(len(team.heard(name)) for name in names)
    allowed = len(names) + len(sent) + len(mistakes) + conflicts + 2 * faults
    print(f"Paid: {agents} agents and {turns} turns of {allowed} allowed.")
    print(f"They made {len(mistakes)} mistakes, and resolved {conflicts} conflicts.")
    assert max(agents, turns) <= allowed


def _nothing_is_left(box, names):
    box.supervisor("clean", "--all")
    box.run("collect-learnings", "--yes")
    assert all(f"The lesson of {name}." in (box.repo / "CLAUDE.md").read_text() for name in names)
    assert len(box.git("worktree", "list").splitlines()) == 1
    until(lambda: not box.processes(), lambda: [process.cmdline() for process in box.processes()])
