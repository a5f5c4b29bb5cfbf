"""Works out which forge, and which repository on it, a git remote is.

It takes the remote's URL apart, and looks for its host in the variables and files that set up gh and glab.

The files are read directly, because `gh auth status` and `glab auth status` use the network.
"""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.forges.command_line import Api, Program
from supervisor.forges.forge import Forge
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

_SETTING = re.compile(r"""( *)["']?([\w.:-]+?)["']?:(?:\s+["']?([^\s"'#]*).*)?""")

# A password may have an `@` in it, so the login ends at the last one before the path.
_HOST = r"(?P<host>\[[0-9a-f:]+\]|\w[\w.-]*)"
_WITH_SCHEME = re.compile(
    rf"(?P<scheme>https?|ssh|git|git\+ssh|ssh\+git)://(?:[^/]*@)?{_HOST}(?::\d*)?/(?P<path>.*)",
    re.I,
)
_LIKE_SCP = re.compile(rf"(?:[^/:]*@)?{_HOST}:(?!//|:)(?P<path>.*)", re.I)
_PATH = re.compile(r"/*(?P<repository>(?:[\w.~+-]+/)*[\w.~+-]+?)(?:\.git)?/*")


def forge_at(root: Path, url: str, env: Mapping[str, str]) -> Forge:
    """Return the forge of the remote with this URL, for the repository at `root`. It uses no network.

    Raises if the URL is on no forge, or if the forge's command line is not installed.
    """
    remote = _parse_url(url)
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
    return GitLab(api, remote.repository, "" if remote.is_ssh else _glab_subfolder(host, env))


def repository_of(url: str) -> str | None:
    """Return the path, such as OWNER/NAME, of the repository with this URL, or None for a local folder."""
    remote = _parse_url(url)
    return remote.repository if remote else None


def url_beside(url: str, repository: str) -> str:
    """Return the URL of another repository on the same forge, reached in the same way as `url`."""
    remote = _parse_url(url)
    if not remote:
        raise SupervisorError(f"Cannot tell the URL of {repository} from the remote's.", _USE_A_FORGE)
    return remote.prefix + repository + remote.suffix


def _program_and_host(remote: _RemoteUrl, env: Mapping[str, str]) -> tuple[Program, str]:
    """Return the command line for a remote, and the host to give it. An unknown host goes to gh."""
    known = {name: (GH, host) for name, host in _gh_hosts(env).items()}
    known |= {name: (GLAB, host) for name, host in _glab_hosts(env).items()} | _PUBLIC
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


def _gh_hosts(env: Mapping[str, str]) -> dict[str, str]:
    """Return gh's hosts. Each key is a name that a remote may use, and its value is for `--hostname`."""
    folder = env.get("GH_CONFIG_DIR") or _config_home(env) / "gh"
    listed = [path[0] for path in _settings(Path(folder, "hosts.yml")) if len(path) == 1]
    return _by_name([*listed, env.get("GH_HOST", "")])


def _glab_hosts(env: Mapping[str, str]) -> dict[str, str]:
    """Return glab's hosts, in the same form as `_gh_hosts`."""
    settings = _glab_settings(env)
    listed = [path[1] for path in settings if len(path) == 2 and path[0] == "hosts"]
    variables = [env.get(name, "") for name in ("GITLAB_HOST", "GITLAB_URI", "GL_HOST")]
    for_ssh = {_name(settings.get(("hosts", host, "ssh_host"), "")): host for host in listed}
    for_ssh.pop("", None)
    return for_ssh | _by_name([*listed, settings.get(("host",), ""), *variables])


def _glab_subfolder(host: str, env: Mapping[str, str]) -> str:
    """Return the path at which GitLab is installed on a host, such as `gitlab`. It is usually empty."""
    return _glab_settings(env).get(("hosts", host, "subfolder"), "").strip("/")


def _config_home(env: Mapping[str, str]) -> Path:
    return Path(env.get("XDG_CONFIG_HOME") or Path(env.get("HOME", "/"), ".config"))


def _glab_settings(env: Mapping[str, str]) -> dict[tuple[str, ...], str]:
    home = Path(env.get("HOME", "/"))
    usual = (home / ".config", _config_home(env), home / "Library/Application Support")
    chosen = env.get("GLAB_CONFIG_DIR")
    folders = [Path(chosen)] if chosen else [folder / "glab-cli" for folder in usual]
    return next(filter(None, (_settings(folder / "config.yml") for folder in folders)), {})


def _settings(file: Path) -> dict[tuple[str, ...], str]:
    """Return the one-word values in a YAML file of nested `key: value` lines, by their path of keys."""
    settings: dict[tuple[str, ...], str] = {}
    parents: dict[int, str] = {}  # by indentation
    with suppress(OSError):
        for line in file.read_text(encoding="utf-8", errors="replace").splitlines():
            if match := _SETTING.fullmatch(line):
                depth = len(match[1])
                parents = {outer: key for outer, key in parents.items() if outer < depth} | {depth: match[2]}
                settings[tuple(parents.values())] = match[3] or ""
    return settings


def _by_name(hosts: Iterable[str]) -> dict[str, str]:
    return {_name(host): _address(host) for host in hosts if host}


def _address(host: str) -> str:
    """Return the name and port of a host that may be given as a URL."""
    return host.rpartition("://")[2].partition("/")[0].lower()


def _name(host: str) -> str:
    return _address(host).partition(":")[0]


@dataclass(frozen=True)
class _RemoteUrl:
    """Where a repository is. `prefix + repository + suffix` is the URL again."""

    host: str  # in lower case, with no port
    is_ssh: bool
    repository: str
    prefix: str  # may hold a password, so it must stay out of messages
    suffix: str

    def __repr__(self) -> str:
        return f"RemoteUrl({self.host}, {self.repository})"


def _parse_url(url: str) -> _RemoteUrl | None:
    """Return the parts of a remote's URL, or None if it does not name a repository on a host."""
    match = _WITH_SCHEME.fullmatch(url) or _LIKE_SCP.fullmatch(url)
    path = _PATH.fullmatch(url, match.start("path")) if match else None
    if not match or not path:
        return None
    scheme = match.groupdict().get("scheme", "ssh").lower()
    return _RemoteUrl(
        host=match["host"].lower(),
        is_ssh="ssh" in scheme,
        repository=path["repository"],
        prefix=url[: path.start("repository")],
        suffix=url[path.end("repository") :],
    )
