"""Takes the URL of a git remote apart."""

from __future__ import annotations

import re
from dataclasses import dataclass

# A password may have an `@` in it, so the login ends at the last one before the path.
_HOST = r"(?P<host>\[[0-9a-f:]+\]|\w[\w.-]*)"
_WITH_SCHEME = re.compile(
    rf"(?P<scheme>https?|ssh|git|git\+ssh|ssh\+git)://(?:[^/]*@)?{_HOST}(?::\d*)?/(?P<path>.*)",
    re.I,
)
_LIKE_SCP = re.compile(rf"(?:[^/:]*@)?{_HOST}:(?!//|:)(?P<path>.*)", re.I)
_PATH = re.compile(r"/*(?P<repository>(?:[\w.~+-]+/)*[\w.~+-]+?)(?:\.git)?/*")


@dataclass(frozen=True)
class RemoteUrl:
    """Where a repository is. `prefix + repository + suffix` is the URL again."""

    host: str  # in lower case, with no port
    is_ssh: bool
    repository: str
    prefix: str  # may hold a password, so it must stay out of messages
    suffix: str

    def __repr__(self) -> str:
        return f"RemoteUrl({self.host}, {self.repository})"


def parse(url: str) -> RemoteUrl | None:
    """Return the parts of a remote's URL, or None if it does not name a repository on a host."""
    match = _WITH_SCHEME.fullmatch(url) or _LIKE_SCP.fullmatch(url)
    path = _PATH.fullmatch(url, match.start("path")) if match else None
    if not match or not path:
        return None
    scheme = match.groupdict().get("scheme", "ssh").lower()
    return RemoteUrl(
        host=match["host"].lower(),
        is_ssh="ssh" in scheme,
        repository=path["repository"],
        prefix=url[: path.start("repository")],
        suffix=url[path.end("repository") :],
    )
