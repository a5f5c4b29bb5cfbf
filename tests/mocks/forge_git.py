"""The git side of a mock forge: bare repositories that git reaches through a stand-in for ssh."""

import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

GIT = shutil.which("git")
# Git passes the host and a command such as `git-upload-pack 'acme/shop.git'`.
SSH = """#!/bin/sh
host=${{1#*@}}
if [ ! -d {folder}/"$host" ] || [ -e {folder}/"$host"/offline ]; then
    echo "ssh: connect to host $host port 22: Connection refused" >&2
    exit 255
fi
cd {folder}/"$host" && exec env -i PATH="$PATH" sh -c "git ${{2#git-}}"
"""
# Each line of `open-pulls` is a head ref, and the repository and branch that it follows.
FOLLOW = """#!/bin/sh
cd {folder} || exit
while read -r ref source branch; do
    git --git-dir={target} fetch -q --no-tags "./$source.git" "+refs/heads/$branch:$ref" 2>/dev/null
done < open-pulls
exit 0
"""


def git(where, *args, check=True):
    """Run git as the forge itself, with none of the user's settings."""
    settings = ["-c", "user.name=Forge", "-c", "user.email=forge@example.invalid"]
    done = subprocess.run(
        [GIT, *settings, *map(str, args)], cwd=where, env=environment(), capture_output=True, text=True
    )
    assert done.returncode == 0 or not check, f"git {args} failed: {done.stdout}{done.stderr}"
    return done.stdout.strip()


def environment():
    return {"PATH": f"{Path(GIT).parent}:/usr/bin:/bin", "GIT_CONFIG_NOSYSTEM": "1"}


@dataclass
class Repository:
    id: int
    name: str  # such as acme/shop
    bare: Path
    url: str

    def commit_at(self, ref):
        """Return the commit at a ref, or None if there is no such ref."""
        return git(self.bare, "rev-parse", "-q", "--verify", f"{ref}^{{commit}}", check=False) or None


class GitHost:
    """The repositories of one host, in `folder/HOST`. Several hosts may share a folder."""

    def __init__(self, folder, host, target):
        self.host, self.folder, self.ssh = host, folder / host, folder / "ssh"
        self.repositories = {}
        (self.folder / "hooks").mkdir(parents=True)
        (self.folder / "open-pulls").touch()
        self.hook = self.folder / "hooks/post-receive"
        self.hook.write_text(FOLLOW.format(folder=shlex.quote(str(self.folder)), target=f"{target}.git"))
        self.ssh.write_text(SSH.format(folder=shlex.quote(str(folder))))
        for script in (self.hook, self.ssh):
            script.chmod(0o755)
        self.target = self.add(target)

    def add(self, name):
        """Create a repository. All but the first are forks of the first."""
        bare = self.folder / f"{name}.git"
        if self.repositories:
            git(self.folder, "clone", "-q", "--bare", self.target.bare, bare)
        else:
            git(self.folder, "init", "-q", "--bare", "-b", "main", bare)
        with (bare / "config").open("a") as config:
            config.write(f"[core]\nhooksPath = {self.hook.parent}\n")
            config.write("[receive]\nhideRefs = refs/pull\nhideRefs = refs/merge-requests\n")
        url = f"git@{self.host}:{name}.git"
        self.repositories[name] = Repository(len(self.repositories) + 101, name, bare, url)
        return self.repositories[name]

    def configure(self, home):
        """Make git use the stand-in for ssh, for the user with this home folder."""
        with (home / ".gitconfig").open("a") as config:
            config.write(f"[core]\nsshCommand = {shlex.quote(str(self.ssh))}\n[ssh]\nvariant = simple\n")

    def follow(self, heads):
        """Keep each of these (ref, repository, branch) at its branch: now, and after each push."""
        draft = self.folder / "open-pulls.new"
        draft.write_text("".join(" ".join(head) + "\n" for head in heads))
        draft.replace(self.folder / "open-pulls")
        subprocess.run([self.hook], env=environment(), check=True)

    def merge(self, head, base, how, message):
        """Put a commit's work on a branch of the first repository, and return the branch's new commit."""
        with tempfile.TemporaryDirectory(dir=self.folder) as clone:
            git(clone, "clone", "-q", "--shared", "--branch", base, self.target.bare, ".")
            if how == "merge":
                git(clone, "merge", "--no-ff", "-m", message, head)
            elif how == "squash":
                git(clone, "merge", "--squash", head)
                git(clone, "commit", "-m", message)
            else:
                assert how == "rebase", how
                git(clone, "rebase", "--force-rebase", base, head)
            git(clone, "push", "-q", "origin", f"HEAD:refs/heads/{base}")
            return git(clone, "rev-parse", "HEAD")
