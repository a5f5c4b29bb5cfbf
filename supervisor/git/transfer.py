"""Fetches and pushes. A push is never forced, and nothing here can ask for a password."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git import locks
from supervisor.git.invoke import command_in, git
from supervisor.git.remotes import RemoteBranch
from supervisor.git.repository import discover
from supervisor.text import tail

Env = Mapping[str, str]

_NO_QUESTIONS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
_FETCH_TIMEOUT = 120
_LOOK_TIMEOUT = 5  # the user waits for this, and it only serves a warning
_PUSH_TIMEOUT = 600  # a pre-push hook may run the tests
_FETCH_OPTIONS = (
    "--quiet --no-tags --no-prune --no-recurse-submodules --no-write-fetch-head --no-auto-gc --refmap="
).split()
# Of two fetches that update one ref at the same time, one fails.
_fetching = threading.Lock()


class Behind(SupervisorError):
    """A push was not made, as the remote's branch has commits that we lack."""


class PushRefused(SupervisorError):
    """The remote has refused a push, as it does for a protected branch."""


def fetch(root: Path, branch: RemoteBranch, env: Env) -> str | None:
    """Fetch a remote branch and return its commit, or None if the remote has no such branch."""
    return fetch_ref(root, branch.remote, f"refs/heads/{branch.branch}", branch.ref, env)


def fetch_ref(root: Path, remote: str, theirs: str, ours: str, env: Env) -> str | None:
    """Fetch the remote's ref `theirs` into `ours`. Return its commit, or None if there is no such ref."""
    arguments = ("fetch", *_FETCH_OPTIONS, "--", remote, f"+{theirs}:{ours}")
    hint = f"See that `git fetch {remote}` works without asking for a password."
    with _fetching:
        try:
            done = _run(root, *arguments, env={**env, "LC_ALL": "C"}, timeout=_FETCH_TIMEOUT)
            if "cannot lock ref" in done.err:  # the user's own fetch came between, or one was killed
                locks.free_refs(discover(root), ours)
                done = _run(root, *arguments, env={**env, "LC_ALL": "C"}, timeout=_FETCH_TIMEOUT)
        except SupervisorError as error:
            raise SupervisorError(f"Cannot fetch from {remote}: {error.message}", hint) from None
    if "couldn't find remote ref" in done.err:
        return None
    if not done.ok:
        raise SupervisorError(f"Cannot fetch from {remote}: {tail(done.err, 5)}", hint)
    return git(root, "rev-parse", ours)


def look_up(root: Path, branch: RemoteBranch, env: Env) -> str | None:
    """Ask where a remote branch is, and fetch nothing. Return None if there is no quick answer."""
    ref = f"refs/heads/{branch.branch}"
    with suppress(SupervisorError):
        done = _run(root, "ls-remote", "--", branch.remote, ref, env=env, timeout=_LOOK_TIMEOUT)
        return next((line.split()[0] for line in done.out.splitlines() if line.endswith(f"\t{ref}")), None)
    return None


def push(where: Path, commit: str, to: RemoteBranch, env: Env) -> None:
    """Push a commit from the checkout `where`, with its pre-push hook. `to.remote` may be a URL."""
    options = ("--porcelain", "--no-follow-tags", "--", to.remote, f"{commit}:refs/heads/{to.branch}")
    hint = f"See that `git push {to.remote}` works without asking for a password."
    try:
        # With `mirror` set, git would push and force every ref.
        unmirrored = ("-c", f"remote.{to.remote}.mirror=false")
        done = _run(where, *unmirrored, "push", *options, env=env, timeout=_PUSH_TIMEOUT)
    except SupervisorError as error:
        raise SupervisorError(f"Cannot push to {to}: {error.message}", hint) from None
    if "\t[rejected]" in done.out:
        raise Behind(f"{to} has commits that this task lacks, and a push is never forced.")
    if "\t[remote rejected]" in done.out:
        raise PushRefused(f"{to.remote} refuses the push to {to.branch}: {tail(done.err + done.out, 15)}")
    if not done.ok:
        hint = f"Fix that, if it comes from your pre-push hook. {hint}"
        raise SupervisorError(f"Cannot push to {to}: {tail(done.out + done.err, 20)}", hint)


def _run(where: Path, *args: str, env: Env, timeout: float) -> process.Finished:
    # ssh asks its questions on the terminal, whatever its stdin is.
    argv = [*command_in(where), *args]
    return process.run(argv, env={**env, **_NO_QUESTIONS}, timeout=timeout, without_terminal=True)
