"""Works out which forge, and which repository on it, a git remote is."""

from __future__ import annotations

import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.forges import known_hosts, urls
from supervisor.forges.base import Forge
from supervisor.forges.command_line import Api, Program
from supervisor.forges.github import GH, GitHub
from supervisor.forges.gitlab import GLAB, GitLab

_PUBLIC = {
    **dict.fromkeys(("github.com", "www.github.com", "ssh.github.com"), (GH, "github.com")),
    **dict.fromkeys(("gitlab.com", "www.gitlab.com", "altssh.gitlab.com"), (GLAB, "gitlab.com")),
}
_UNSUPPORTED = ("bitbucket.org", "codeberg.org", "dev.azure.com", "visualstudio.com", "sr.ht", "gitea.com")
# Such as `github-work` or `gitlab.com-me`: a usual name for a second account in ssh's configuration.
_ALIAS = re.compile(r"(?:[\w-]*[-_])?(github|gitlab)(?:\.com)?(?:[-_][\w-]*)?")
_USE_A_FORGE = "Check `git remote -v`. Issues and pull requests need a remote on GitHub or GitLab."


def forge_at(root: Path, url: str, env: Mapping[str, str]) -> Forge:
    """Return the forge of the remote with this URL, for the repository at `root`. It uses no network.

    Raises if the URL is on no forge, or if the forge's command line is not installed.
    """
    remote = urls.parse(url)
    if not remote:
        # The URL is not shown, as there is no telling which part of it is a password.
        raise SupervisorError("The remote's URL is not that of a repository on a forge.", _USE_A_FORGE)
    program, host = _program_and_host(remote, env)
    if program is GH and remote.repository.count("/") != 1:
        raise SupervisorError(
            f"{remote.repository} on {host} is not a GitHub repository, whose path would be OWNER/NAME.",
            f"If {host} runs GitLab, run `glab auth login --hostname {host}`. {_USE_A_FORGE}",
        )
    if not shutil.which(program.name, path=env.get("PATH")):
        raise SupervisorError(
            f"The remote on {host} needs {program.name}, {program.forge}'s command line, "
            "which is not installed.",
            f"Install it ({program.website}), run `{program.name} auth login`, and run this again.",
        )
    api = Api(program, host, root, env)
    if program is GH:
        return GitHub(api, remote.repository)
    return GitLab(api, remote.repository, "" if remote.is_ssh else known_hosts.glab_subfolder(host, env))


def repository_of(url: str) -> str | None:
    """Return the path, such as OWNER/NAME, of the repository with this URL, or None for a local folder."""
    remote = urls.parse(url)
    return remote.repository if remote else None


def url_beside(url: str, repository: str) -> str:
    """Return the URL of another repository on the same forge, reached in the same way as `url`."""
    remote = urls.parse(url)
    if not remote:
        raise SupervisorError(f"Cannot tell the URL of {repository} from the remote's.", _USE_A_FORGE)
    return remote.prefix + repository + remote.suffix


def _program_and_host(remote: urls.RemoteUrl, env: Mapping[str, str]) -> tuple[Program, str]:
    """Return the command line for a remote, and the host to give it. An unknown host goes to gh."""
    known = {name: (GH, host) for name, host in known_hosts.of_gh(env).items()}
    known |= {name: (GLAB, host) for name, host in known_hosts.of_glab(env).items()} | _PUBLIC
    name = remote.host
    if remote.is_ssh and name not in known:
        name = _behind_alias(name, env)
    if name in known:
        return known[name]
    if remote.is_ssh and (alias := _ALIAS.fullmatch(name)):
        return _PUBLIC[f"{alias[1]}.com"]
    if any(f".{name}".endswith(f".{other}") for other in _UNSUPPORTED):
        raise SupervisorError(f"The remote is on {name}, which is neither GitHub nor GitLab.", _USE_A_FORGE)
    program = GLAB if "gitlab" in name and "github" not in name else GH
    return program, name


def _behind_alias(host: str, env: Mapping[str, str]) -> str:
    """Return the name that ssh's configuration has for a host. `ssh -G` prints it without connecting."""
    with suppress(SupervisorError):
        argv = ["ssh", "-G", "-o", "CanonicalizeHostname=no", host]
        if match := re.search(r"^hostname (\S+)", process.run(argv, env=env, timeout=10).out, re.M):
            return match[1].lower()
    return host
