"""Finds what a worktree holds that its HEAD does not, with all that a plain `git status` would hide."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from supervisor import process
from supervisor.git.command import git, git_entries, git_or_none, run_git
from supervisor.git.repository import Repository

# Each flag overrides a setting that would hide work.
_STATUS = (
    "status --porcelain -z --no-renames --untracked-files=all --ignored=matching --ignore-submodules=none"
).split()
SUBMODULE_MODE = "160000"


@dataclass(frozen=True)
class Contents:
    """Paths within the worktree. One that ends with a slash is a whole folder."""

    changed: list[str] = field(default_factory=list)
    untracked: list[str] = field(default_factory=list)
    intended: list[str] = field(default_factory=list)  # by `git add -N`
    hidden: list[str] = field(default_factory=list)  # changed behind one of the next two flags
    skip_worktree: list[str] = field(default_factory=list)
    assume_unchanged: list[str] = field(default_factory=list)
    submodules: list[str] = field(default_factory=list)  # those that are checked out
    ignored: dict[str, list[str]] = field(default_factory=dict)  # by the outermost ignored path


def registered_git_dir(repository: Repository, path: Path) -> Path | None:
    """The git directory of the worktree that is registered at this path, whose folder may be gone."""
    for pointer in repository.common.glob("worktrees/*/gitdir"):
        link = pointer.parent / os.fsdecode(pointer.read_bytes()).removesuffix("\n")
        if link.parent.resolve() == path.resolve():
            return pointer.parent
    return None


def belongs_to(path: Path, entry: Path) -> bool:
    if path.is_symlink() or not (path / ".git").is_file():
        return False
    found = git_or_none(path, "rev-parse", "--absolute-git-dir")
    return found is not None and Path(found).resolve() == entry.resolve()


def bare(git_dir: Path) -> tuple[Path, str, str]:
    """The first arguments of a call about a git directory whose checkout may be gone."""
    return git_dir, "--git-dir=.", "--work-tree=."


def staged(entry: Path, head: str) -> list[str]:
    """How the index differs from `head`, conflicts included, as input for `update-index --index-info`."""
    if not (entry / "index").exists():
        return []
    flags = "--cached --raw -z --no-renames --ita-invisible-in-index --ignore-submodules=none".split()
    raw = git_entries(*bare(entry), "diff-index", *flags, head, "--")
    changes = [(change.split(), name) for change, name in zip(raw[::2], raw[1::2], strict=True)]
    conflicts = git_entries(*bare(entry), "ls-files", "--unmerged", "-z")
    return [f"{change[1]} {change[3]} 0\t{name}" for change, name in changes] + conflicts


def name_in(line: str) -> str:
    return line.partition("\t")[2]


def read(path: Path, main: Path | None = None) -> Contents:
    """What the checkout `main` ignores counts as ignored here too."""
    status = [(line[:2], line[3:]) for line in git_entries(path, *_STATUS)]
    index = [(line[0], line[2:]) for line in git_entries(path, "ls-files", "--stage", "-v", "-z")]
    links = [name_in(line) for _, line in index if line.startswith(SUBMODULE_MODE)]
    submodules = [name for name in links if (path / name / ".git").is_file()]
    untracked = [name for code, name in status if code == "??"]
    ignored = {name: [name] for code, name in status if code == "!!"}
    elsewhere = _ignored_in(main, untracked) if main else {}
    for name, outermost in elsewhere.items():
        ignored.setdefault(outermost, []).append(name)
    for name in submodules:
        for outermost, inner in read(path / name).ignored.items():
            ignored[f"{name}/{outermost}"] = [f"{name}/{each}" for each in inner]
    # Git is silent about a committed repository that is no submodule, and about files in an empty one.
    unseen = [f"{name}/" for name in links if name not in submodules and any((path / name).glob("*"))]
    flagged = [line for tag, line in index if tag == "S" or tag.islower()]
    return Contents(
        changed=[name for code, name in status if code not in ("??", "!!")],
        untracked=[name for name in untracked if name not in elsewhere] + unseen,
        intended=[name for code, name in status if code == " A"],
        hidden=_differing(path, [line for line in flagged if os.path.lexists(path / name_in(line))]),
        skip_worktree=[name_in(line) for tag, line in index if tag in "Ss"],
        assume_unchanged=[name_in(line) for tag, line in index if tag.islower()],
        submodules=submodules,
        ignored=ignored,
    )


def _ignored_in(checkout: Path, names: list[str]) -> dict[str, str]:
    """Those of the names that another checkout ignores, each with its outermost ignored folder."""
    if not names:
        return {}
    chains = {name: [*(f"{up}/" for up in PurePosixPath(name).parents[-2::-1]), name] for name in names}
    # The prefix keeps a name that starts with a colon from being read as magic.
    asked = "\0".join({f"./{step}" for chain in chains.values() for step in chain})
    answer = run_git(checkout, "check-ignore", "--no-index", "-z", "--stdin", stdin=asked).out
    found = {name.removeprefix("./") for name in answer.split("\0")}
    return {name: next(s for s in chain if s in found) for name, chain in chains.items() if name in found}


def _differing(path: Path, lines: list[str]) -> list[str]:
    """Compare files with their index entries, in a scratch index that has no flags."""
    if not lines:
        return []
    with tempfile.TemporaryDirectory() as folder:
        env = process.inheritable() | {"GIT_INDEX_FILE": f"{folder}/index"}
        git(path, "update-index", "-z", "--index-info", stdin="\0".join([*lines, ""]), env=env)
        run_git(path, "update-index", "-q", "--refresh", env=env)
        return git(path, "diff-files", "--name-only", "-z", env=env).split("\0")[:-1]


def submodule_repositories(git_dir: Path) -> Iterator[Path]:
    """Each worktree has its own clones of the submodules, and they go when it goes."""
    for folder, inner, files in os.walk(git_dir / "modules"):
        if "HEAD" in files and "objects" in inner:
            inner.clear()
            yield Path(folder)
            yield from submodule_repositories(Path(folder))


def unpushed(git_dir: Path, *also_not: str) -> list[str]:
    """The commits of a clone that its remotes are not known to have."""
    return git(
        *bare(git_dir), "rev-list", "--ignore-missing", "--all", "--not", "--remotes", *also_not
    ).split()


def has_own_work(checkout: Path) -> bool:
    """Whether a repository inside a worktree is more than a clone that could be made again."""
    commits = git_or_none(checkout, "--git-dir=.git", "rev-list", "-1", "--all", "--not", "--remotes")
    return commits != "" or git_or_none(checkout, "--git-dir=.git", "status", "--porcelain", "-unormal") != ""
