"""Reads which remotes a repository has, and which of them a branch is fetched from and pushed to."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git.invoke import git, git_or_none
from supervisor.git.repository import commit_of


@dataclass(frozen=True)
class RemoteBranch:
    """A branch on a remote. It need not exist."""

    remote: str
    branch: str

    @property
    def ref(self) -> str:
        """The local ref that says where the branch was when it was last fetched."""
        return f"refs/remotes/{self}"

    def __str__(self) -> str:
        return f"{self.remote}/{self.branch}"


class Remotes:
    """Git's settings about remotes, as they were when this was made. It uses no network."""

    def __init__(self, root: Path) -> None:
        self._root = root
        listed = git_or_none(root, "config", "-z", "--get-regexp", r"^(remote|branch|checkout)\.") or ""
        self._settings = {key: value for key, _, value in (e.partition("\n") for e in listed.split("\0"))}
        urls = (key for key in self._settings if key.startswith("remote.") and key.endswith(".url"))
        self.names = [key.removeprefix("remote.").removesuffix(".url") for key in urls]

    def urls(self, remote: str, *, for_pushing: bool = False) -> list[str]:
        """Return a remote's URL as git uses it, and then as it is written, before any `insteadOf`."""
        used = git(self._root, "remote", "get-url", *(["--push"] if for_pushing else []), "--", remote)
        pushed_to = self._settings.get(f"remote.{remote}.pushurl") if for_pushing else None
        return [used, pushed_to or self._settings[f"remote.{remote}.url"]]

    def parse(self, name: str | None) -> RemoteBranch | None:
        """Return the remote branch that a name such as `origin/dev` stands for. A local branch wins."""
        short = (name or "").removeprefix("refs/").removeprefix("remotes/")
        for remote in sorted(self.names, key=len, reverse=True):
            branch = short.removeprefix(f"{remote}/")
            is_revision = branch == "HEAD" or any(sign in branch for sign in ("~", "^", "@{", ":"))
            if branch != short and not is_revision and not commit_of(self._root, f"refs/heads/{name}"):
                return RemoteBranch(remote, branch)
        return None

    def upstream(self, branch: str) -> RemoteBranch | None:
        """Return the remote branch that a local branch is set to track."""
        remote, ref = (self._settings.get(f"branch.{branch}.{key}", "") for key in ("remote", "merge"))
        return RemoteBranch(remote, ref.removeprefix("refs/heads/")) if remote in self.names and ref else None

    def counterpart(self, branch: str) -> RemoteBranch:
        """Return the branch of the same name on its upstream's remote, else on `origin` or the only remote.

        It is never an upstream of another name: `git switch -c fix origin/main` makes `fix` track `main`.
        """
        if remote := self._first(self._settings.get(f"branch.{branch}.remote"), "origin", self._only):
            return RemoteBranch(remote, branch)
        if not self.names:
            raise SupervisorError(
                "This repository has no remote.", "Add one with `git remote add origin URL`."
            )
        name = shlex.quote(branch)
        raise SupervisorError(
            f"{branch} could belong to any of the remotes {', '.join(self.names)}.",
            f"Choose one with `git branch --set-upstream-to REMOTE/{name} {name}`.",
        )

    def for_landing(self, target: str, base: str | None) -> RemoteBranch:
        """Return the remote branch that work for `target` is pushed to. A `base` may name its remote."""
        named = self.parse(base)
        return named if named and named.branch == target else self.counterpart(target)

    def for_pull_requests(self, target: str, base: str | None = None) -> RemoteBranch:
        """Return the branch that pull requests for `target` are against. In a fork, that is upstream's."""
        # `gh repo set-default` and glab write these.
        keys = {name: (f"remote.{name}.gh-resolved", f"remote.{name}.glab-resolved") for name in self.names}
        chosen = (name for name in self.names if "base" in map(self._settings.get, keys[name]))
        remote = self._first(*chosen, "upstream")
        return RemoteBranch(remote, target) if remote else self.for_landing(target, base)

    def for_pushing(self, branch: str, against: RemoteBranch) -> str:
        """Return the remote that a branch is pushed to, for a pull request against another."""
        tracked, of_target = self.upstream(branch), self.upstream(against.branch)
        chosen = self._first(
            self._settings.get(f"branch.{branch}.pushremote"),
            self._settings.get("remote.pushdefault"),
            tracked.remote if tracked and tracked.branch == branch else None,
            "origin" if against.remote == "upstream" else None,  # the usual names in a clone of a fork
            of_target.remote if of_target else None,
        )
        return chosen or against.remote

    def having(self, branch: str) -> RemoteBranch | None:
        """Return the fetched remote branch that `git switch BRANCH` would continue. Raises if in doubt."""
        known = [name for name in self.names if commit_of(self._root, RemoteBranch(name, branch).ref)]
        if (preferred := self._settings.get("checkout.defaultremote")) in known:
            return RemoteBranch(preferred, branch)
        if len(known) > 1:
            raise SupervisorError(
                f"{branch} is on each of the remotes {', '.join(known)}",
                f"Choose one with `git branch {shlex.quote(branch)} REMOTE/{shlex.quote(branch)}`.",
            )
        return RemoteBranch(known[0], branch) if known else None

    @property
    def default_of_gh(self) -> str | None:
        """The repository that `gh repo set-default` has chosen, if that is none of the remotes."""
        values = (self._settings.get(f"remote.{name}.gh-resolved", "") for name in self.names)
        return next((value for value in values if "/" in value), None)

    @property
    def _only(self) -> str | None:
        return self.names[0] if len(self.names) == 1 else None

    def _first(self, *candidates: str | None) -> str | None:
        return next((name for name in candidates if name in self.names), None)


def create_tracking_branch(root: Path, upstream: RemoteBranch) -> None:
    """Create the local branch that continues a fetched remote branch."""
    git(root, "branch", "--no-track", "--", upstream.branch, upstream.ref)
    # `--track` would refuse in a clone that fetches only some branches.
    git(root, "config", f"branch.{upstream.branch}.remote", upstream.remote)
    git(root, "config", f"branch.{upstream.branch}.merge", f"refs/heads/{upstream.branch}")
