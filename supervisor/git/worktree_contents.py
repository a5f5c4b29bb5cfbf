"""Finds everything in a worktree that is not in its HEAD, including what a plain `git status` would hide.

That includes the repositories inside it: its submodules, and any that were cloned or created there.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from supervisor import process
from supervisor.git import index
from supervisor.git.diffs import SUBMODULE
from supervisor.git.invoke import feed_git, git, git_entries, git_or_none, run_git, without_checkout

# Each flag overrides a git setting that could hide changes from `git status`.
_STATUS = (
    "status --porcelain -z --no-renames --untracked-files=all --ignored=matching --ignore-submodules=none"
).split()


@dataclass(frozen=True)
class Contents:
    """The paths in a worktree, grouped by how they differ from its HEAD.

    Paths are relative to the worktree. One that ends with a slash stands for a whole folder.
    """

    changed: list[str] = field(default_factory=list)  # tracked, with staged or unstaged changes
    untracked: list[str] = field(default_factory=list)
    intended: list[str] = field(default_factory=list)  # added with `git add --intent-to-add`
    hidden: list[str] = field(default_factory=list)  # changed, but one of the next two flags hides that
    skip_worktree: list[str] = field(default_factory=list)  # marked `skip-worktree` in the index
    assume_unchanged: list[str] = field(default_factory=list)  # marked `assume-unchanged` in the index
    submodules: list[str] = field(default_factory=list)  # those that are checked out
    ignored: dict[str, list[str]] = field(default_factory=dict)  # grouped by the outermost ignored path


def staged(entry: Path, head: str) -> list[str]:
    """Return how the index in the git directory `entry` differs from the commit `head`, with its conflicts.

    Each item is an index line, in the form that `git update-index --index-info` reads.
    """
    if not (entry / "index").exists():
        return []
    flags = "--cached --raw -z --no-renames --ita-invisible-in-index --ignore-submodules=none".split()
    raw = git_entries(*without_checkout(entry), "diff-index", *flags, head, "--")
    changes = [(change.split(), name) for change, name in zip(raw[::2], raw[1::2], strict=True)]
    conflicts = git_entries(*without_checkout(entry), "ls-files", "--unmerged", "-z")
    return [f"{change[1]} {change[3]} 0\t{name}" for change, name in changes] + conflicts


def name_in(line: str) -> str:
    """Return the path in an index line, which has the form `MODE OBJECT STAGE<tab>PATH`."""
    return line.partition("\t")[2]


def read(path: Path, main: Path | None = None) -> Contents:
    """Return the changed, untracked, ignored and specially marked paths of the worktree at `path`.

    If the main checkout is given as `main`, an untracked path that it ignores counts as ignored here too.
    """
    status = [(line[:2], line[3:]) for line in git_entries(path, *_STATUS)]
    # `-v` puts a tag before each entry: S for `skip-worktree`, and lower case for `assume-unchanged`.
    tagged = [(line[0], line[2:]) for line in git_entries(path, "ls-files", "--stage", "-v", "-z")]
    gitlinks = [name_in(line) for _, line in tagged if line.startswith(SUBMODULE)]
    submodules = [name for name in gitlinks if (path / name / ".git").is_file()]
    untracked = [name for code, name in status if code == "??"]
    ignored = {name: [name] for code, name in status if code == "!!"}
    ignored_in_main = _ignored_in(main, untracked) if main else {}
    for name, outermost in ignored_in_main.items():
        ignored.setdefault(outermost, []).append(name)
    for name in submodules:
        for outermost, inner in read(path / name).ignored.items():
            ignored[f"{name}/{outermost}"] = [f"{name}/{each}" for each in inner]
    # `git status` reports neither a nested repository that was committed without being made a submodule,
    # nor files in the folder of a submodule that is not checked out.
    unseen = [f"{name}/" for name in gitlinks if name not in submodules and any((path / name).glob("*"))]
    flagged = [line for tag, line in tagged if tag == "S" or tag.islower()]
    flagged_on_disk = [line for line in flagged if os.path.lexists(path / name_in(line))]
    return Contents(
        changed=[name for code, name in status if code not in ("??", "!!")],
        untracked=[name for name in untracked if name not in ignored_in_main] + unseen,
        intended=[name for code, name in status if code == " A"],
        hidden=_changed_despite_flags(path, flagged_on_disk),
        skip_worktree=[name_in(line) for tag, line in tagged if tag in "Ss"],
        assume_unchanged=[name_in(line) for tag, line in tagged if tag.islower()],
        submodules=submodules,
        ignored=ignored,
    )


def _ignored_in(checkout: Path, names: list[str]) -> dict[str, str]:
    """Return the paths in `names` that another checkout ignores, each with its outermost ignored path."""
    if not names:
        return {}
    chains = {name: _with_parent_folders(name) for name in names}
    # The `./` keeps git from reading a name that starts with a colon as pathspec magic.
    asked = "\0".join({f"./{step}" for chain in chains.values() for step in chain})
    answer = run_git(checkout, "check-ignore", "--no-index", "-z", "--stdin", stdin=asked).out
    ignored = {name.removeprefix("./") for name in answer.split("\0")}
    return {name: next(step for step in chains[name] if step in ignored) for name in names if name in ignored}


def _with_parent_folders(name: str) -> list[str]:
    """Return `["a/", "a/b/", "a/b/c"]` for `a/b/c`."""
    return [*(f"{folder}/" for folder in PurePosixPath(name).parents[-2::-1]), name]


def _changed_despite_flags(path: Path, lines: list[str]) -> list[str]:
    """Return the paths whose files differ from these index lines.

    The comparison uses a scratch index, in which no `skip-worktree` or `assume-unchanged` flag hides a
    change.
    """
    if not lines:
        return []
    with index.temporary(process.inheritable()) as env:
        feed_git(path, lines, "update-index", "-z", "--index-info", env=env)
        run_git(path, "update-index", "-q", "--refresh", env=env)
        return git(path, "diff-files", "--name-only", "-z", env=env).split("\0")[:-1]


def submodule_clones(git_dir: Path) -> Iterator[Path]:
    """Yield the git directory of each submodule, nested ones included, that is stored under `git_dir`.

    Each worktree has its own clones of the submodules, and removing the worktree deletes them.
    """
    for folder, inner, files in os.walk(git_dir / "modules"):
        if "HEAD" in files and "objects" in inner:
            inner.clear()
            yield Path(folder)
            yield from submodule_clones(Path(folder))


def checkout_of(submodule_git_dir: Path) -> Path:
    """Return the folder in which a submodule is checked out."""
    relative = git(*without_checkout(submodule_git_dir), "config", "core.worktree")
    return (submodule_git_dir / relative).resolve()


def unpushed(git_dir: Path, *also_not: str) -> list[str]:
    """Return the commits of a repository that are on none of its remote-tracking branches.

    `also_not` gives more revisions, or options such as `--tags`, whose commits are left out too.
    """
    revisions = ("--all", "--not", "--remotes", *also_not)
    return git(*without_checkout(git_dir), "rev-list", "--ignore-missing", *revisions).split()


def has_own_work(checkout: Path) -> bool:
    """Return whether a repository nested in a worktree has unpushed commits or uncommitted changes.

    One that has neither is only a clone, which could be made again.
    """
    commits = git_or_none(checkout, "--git-dir=.git", "rev-list", "-1", "--all", "--not", "--remotes")
    # A failure gives None, which counts as work: what git cannot read must not be thrown away.
    return commits != "" or git_or_none(checkout, "--git-dir=.git", "status", "--porcelain", "-unormal") != ""
