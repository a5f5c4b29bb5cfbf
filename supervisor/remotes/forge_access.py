"""Finds the forge that a repository's pull requests are on, and the place that a branch is pushed to."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from supervisor.errors import SupervisorError
from supervisor.forges import recognition
from supervisor.forges.forge import Forge, PullRequest
from supervisor.git.remotes import Remotes
from supervisor.model import PullRequestRecord


@dataclass(frozen=True)
class ForgeRemote:
    """A remote of the repository, with the forge that hosts it."""

    name: str
    url: str
    forge: Forge
    remotes: Remotes

    @classmethod
    def of(cls, root: Path, remotes: Remotes, name: str, env: Mapping[str, str]) -> Self:
        """Find a remote's forge, with no network. Raises if it has none, or if gh or glab is missing."""
        url, chosen = _hosted_url(remotes, name), url_chosen_for_gh(remotes, env)
        own, other = recognition.repository_of(url), recognition.repository_of(chosen or "")
        if own and other and own.casefold() != other.casefold():
            raise SupervisorError(
                f"gh is set to use {other}, but the remote {name} is {own}.",
                f"Add {other} as the remote `upstream`, or change GH_REPO or `gh repo set-default`.",
            )
        return cls(name, url, recognition.forge_at(root, url if own else chosen or url, env), remotes)

    def repository_of(self, remote: str) -> str:
        """Return the repository, as OWNER/NAME, that a push to a remote arrives in."""
        url = _hosted_url(self.remotes, remote, for_pushing=True)
        return recognition.repository_of(url) or self.forge.repository

    def source_of(self, request: PullRequest) -> str:
        """Return the remote, or else the URL, of the repository that has a pull request's branch."""
        if request.source is None:
            return ""
        for name in (self.name, *self.remotes.names):
            with suppress(SupervisorError):
                url = _hosted_url(self.remotes, name, for_pushing=True)
                its = self.repository_of(name) if name == self.name else recognition.repository_of(url)
                if (its or "").casefold() == request.source.casefold():
                    return name
        return recognition.url_beside(self.url, request.source)

    def record(self, request: PullRequest, earlier: PullRequestRecord | None = None) -> PullRequestRecord:
        """Return what we store about a pull request, with what we knew `earlier` about the same one."""
        if earlier is None or earlier.number != request.number:
            earlier = PullRequestRecord(
                request.number, request.url, self.name, request.base, self.source_of(request),
                request.branch, request.head,
            )  # fmt: skip
        return replace(
            earlier, base=request.base, head=request.head, state=request.state, is_draft=request.is_draft,
            review=request.review, is_watched=True, error=None,
        )  # fmt: skip


def url_chosen_for_gh(remotes: Remotes, env: Mapping[str, str]) -> str | None:
    """Return the URL of the repository that GH_REPO or `gh repo set-default` names, as [HOST/]OWNER/NAME."""
    chosen = env.get("GH_REPO") or remotes.default_of_gh
    if not chosen or ":" in chosen:
        return chosen
    host = "" if chosen.count("/") > 1 else f"{env.get('GH_HOST') or 'github.com'}/"
    return f"https://{host}{chosen}"


def _hosted_url(remotes: Remotes, name: str, *, for_pushing: bool = False) -> str:
    """Return the remote's URL that names a host. `insteadOf` may turn a short form into one, or hide one."""
    urls = remotes.urls(name, for_pushing=for_pushing)
    return next((url for url in urls if recognition.repository_of(url)), urls[0])
