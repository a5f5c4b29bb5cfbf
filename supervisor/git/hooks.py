"""Finds the repository's git hooks, and runs them for a commit that is made on behalf of a branch."""

import os
import shlex
import shutil
from collections.abc import Mapping, Sequence
from enum import IntEnum
from pathlib import Path

from supervisor.files import erase
from supervisor.git.invoke import git, git_or_none, run_git
from supervisor.git.repository import Repository
from supervisor.git.worktrees import git_dir

_BEFORE_COMMIT = ("pre-merge-commit", "pre-commit", "prepare-commit-msg", "commit-msg")
AROUND_COMMIT = (*_BEFORE_COMMIT, "post-commit")


class Refusal(IntEnum):
    """The exit codes of the script that `script` returns."""

    FILES = 1
    MESSAGE = 2
    CHANGED_FILES = 3


def folder(repository: Repository) -> Path:
    """Return the folder of the hooks. A relative path applies to each worktree by itself."""
    configured = git_or_none(repository.root, "config", "--type=path", "core.hooksPath")
    return Path(configured) if configured else repository.common / "hooks"


def may_exist(repository: Repository, names: Sequence[str]) -> bool:
    """Whether a worktree may have one of these hooks. In a relative folder, `setup` may yet create them."""
    hooks = folder(repository)
    return not hooks.is_absolute() or any(os.access(hooks / name, os.X_OK) for name in names)


def any_before_commit(repository: Repository, worktree: Path) -> bool:
    """Whether a worktree has a hook that can refuse a commit or change its message."""
    hooks = worktree / folder(repository)
    return any(os.access(hooks / name, os.X_OK) for name in _BEFORE_COMMIT)


def stand_in_for_branch(
    repository: Repository, worktree: Path, branch: str, tip: str, merging: str | None
) -> Path:
    """Return a new git directory in which `branch` is checked out at `tip`, with the worktree's index.

    Hooks that read the branch's name need it. It has copies of the refs, so no hook can move the real branch.
    `merging` is the commit that is being merged, if any. It replaces the worktree's last such directory.
    """
    own = git_dir(worktree) / "stand-in"
    erase(own)
    options = ("--quiet", "--mirror", "--shared", "--template=", "--origin=copy")
    git(worktree, "clone", *options, repository.common, own)
    in_own = ("--git-dir", own)
    run_git(worktree, *in_own, "config", "--remove-section", "remote.copy")
    git(worktree, *in_own, "config", "core.bare", "false")
    git(worktree, *in_own, "config", "include.path", repository.common / "config")
    for name in ("hooks", "info", "lfs"):
        if (repository.common / name).exists() and not (own / name).exists():
            (own / name).symlink_to(repository.common / name)
    git(worktree, *in_own, "-c", "core.hooksPath=/dev/null", "update-ref", f"refs/heads/{branch}", tip)
    git(worktree, *in_own, "symbolic-ref", "HEAD", f"refs/heads/{branch}")
    for file in [git_dir(worktree) / "index", *git_dir(worktree).glob("sharedindex.*")]:
        shutil.copy2(file, own)
    if merging:
        (own / "MERGE_HEAD").write_text(f"{merging}\n")
    return own


def script(stand_in: Path, tree: str, messages: Sequence[str], *, need_all: bool = False) -> str:
    """Return a shell script that runs the hooks for committing `tree`. It exits with 0 or a `Refusal`.

    It offers the messages in turn, and `accepted_message` is then the first that the hooks took.
    With `need_all`, they must take every one.
    """
    for number, message in enumerate(messages):
        (stand_in / f"message-{number}").write_bytes(os.fsencode(f"{message.rstrip()}\n"))
    is_merge = (stand_in / "MERGE_HEAD").exists()
    hook = "git hook run --ignore-missing"
    # The shell function `offer` passes the message in the file $1 through the hooks.
    steps = ['cp "$GIT_DIR/$1" "$message"']
    if not need_all:
        steps.append(f'{hook} prepare-commit-msg -- "$message" {"merge" if is_merge else "message"}')
    steps.append(f'{hook} commit-msg -- "$message"')
    calls = [f"offer message-{number}" for number in range(len(messages))]
    if need_all:
        offers = " && ".join(calls)
    else:  # only the first refusal is shown
        offers = " || ".join([*calls[:1], *(f"{call} > /dev/null 2>&1" for call in calls[1:])])
    lines = [
        f'export GIT_DIR={shlex.quote(str(stand_in))} GIT_WORK_TREE="$PWD" GIT_EDITOR=:',
        'message="$GIT_DIR/COMMIT_EDITMSG"',
        *([f"{hook} pre-merge-commit || exit {Refusal.FILES}"] if is_merge else []),
        f"{hook} pre-commit || exit {Refusal.FILES}",
        f"git diff-index --cached --quiet {tree} || exit {Refusal.CHANGED_FILES}",
        f"offer() {{ {' && '.join(steps)}; }}",
        f"{offers or 'true'} || exit {Refusal.MESSAGE}",
    ]
    return "\n".join(lines)


def accepted_message(stand_in: Path) -> str:
    """Return the message as the hooks of `script` have left it."""
    return os.fsdecode((stand_in / "COMMIT_EDITMSG").read_bytes())


def run_post_commit(worktree: Path, env: Mapping[str, str]) -> None:
    """Run the post-commit hook, if there is one. As in git, its failure changes nothing."""
    run_git(worktree, "hook", "run", "--ignore-missing", "post-commit", env=env)
