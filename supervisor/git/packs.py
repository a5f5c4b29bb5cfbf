"""Carries commits to a repository that cannot fetch them from ours, in a pack file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from supervisor.git.invoke import git, git_or_none, run_git
from supervisor.git.repository import Repository

_RECEIVED = "refs/supervisor/received"
_KEPT = 64  # commits that a receiver remembers


def tags_in(root: Path, commit: str) -> dict[str, str]:
    """Return the object of each tag in a commit's history, by its ref. Builds often read a version there."""
    listed = git(root, "for-each-ref", "--merged", commit, "--format=%(refname) %(objectname)", "refs/tags")
    return {ref: target for ref, _, target in (line.partition(" ") for line in listed.splitlines())}


def shallow_commits(repository: Repository) -> str:
    """Return git's list of the commits whose parents a shallow clone lacks. It is empty for any other."""
    file = repository.common / "shallow"
    return file.read_text() if file.exists() else ""


def needs_other_sources(root: Path, commit: str) -> str | None:
    """Return what a checkout of the commit would need to download, such as `submodules`, if anything."""
    if git(root, "ls-tree", "--name-only", commit, "--", ".gitmodules"):
        return "submodules"
    if run_git(root, "grep", "--quiet", "filter=lfs", commit, "--", ":(glob)**/.gitattributes").ok:
        return "Git LFS files"
    if git_or_none(root, "config", "--get-regexp", r"^remote\..*\.promisor$"):
        return "a partial clone"
    return None


def write(root: Path, wanted: Sequence[str], present: Sequence[str], folder: Path) -> Path:
    """Write a pack of these objects and their history, without that of the `present` commits."""
    known = git(root, "rev-list", "--ignore-missing", "--no-walk", "--stdin", stdin="\n".join([*present, ""]))
    lines = [*wanted, *(f"^{commit}" for commit in known.split()), ""]
    done = git(root, "pack-objects", "--quiet", "--revs", folder / "commits", stdin="\n".join(lines))
    return folder / f"commits-{done}.pack"


def create_receiver(checkout: Path, like_commit: str) -> None:
    """Create an empty repository, for commits whose ids are like this one."""
    algorithm = "sha1" if len(like_commit) == 40 else "sha256"
    git(checkout.parent, "init", "--quiet", "--template=", f"--object-format={algorithm}", checkout)


def received(checkout: Path) -> list[str]:
    """Return the commits that a receiver has with all their history, the newest first."""
    return git(checkout, "for-each-ref", "--sort=-committerdate", "--format=%(objectname)", _RECEIVED).split()


def receive(checkout: Path, pack: Path, commit: str, tags: Mapping[str, str], shallow: str) -> None:
    """Move a pack into a receiver, and record the commit and the tags that it was written for."""
    git(checkout, "index-pack", pack.rename(checkout / ".git/objects/pack" / f"pack-{pack.name}"))
    if shallow:
        (checkout / ".git/shallow").write_text(shallow)
    orders = [f"delete {_RECEIVED}/{old}" for old in received(checkout)[_KEPT:] if old != commit]
    orders += [f"update {ref} {target}" for ref, target in {**tags, f"{_RECEIVED}/{commit}": commit}.items()]
    git(checkout, "update-ref", "--stdin", stdin="\n".join([*orders, ""]))
    run_git(checkout, "-c", "gc.autoDetach=false", "gc", "--auto", "--quiet")
