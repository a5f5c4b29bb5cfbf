"""A virtual environment in a sandbox, into which any commit of this repository can be installed."""

import shlex
import shutil
import subprocess
import sys
import sysconfig

from tests.sandbox import ROOT

# The commit of each released version, by the format of its stores.
RELEASES = {1: "13e3200", 3: "a826ebf"}
WHEEL_SOURCES = ("supervisor", "templates", "pyproject.toml", "README.md", "LICENSE")


def call(box, method, *arguments, **keys):
    """Call a method of the installed version's `Supervisor`. Unlike a command, it waits for no launch."""
    program = f"from supervisor.api import Supervisor; Supervisor().{method}(*{arguments!r}, **{keys!r})"
    box.run("python", "-c", program)


class Installation:
    """It comes first on the sandbox's PATH, and borrows our dependencies, so no registry is needed."""

    def __init__(self, box):
        self.box, self.folder = box, box.folder / "venv"
        self.python = self.folder / "bin/python"
        box.run(sys.executable, "-m", "venv", "--without-pip", self.folder)
        [site] = self.folder.glob("lib/*/site-packages")
        (site / "dependencies.pth").write_text(sysconfig.get_path("purelib") + "\n")
        box.env["PATH"] = f"{box.bin}:{self.folder}/bin:/usr/bin:/bin"

    def build(self, commit=None):
        """Return the wheel of a commit, or else of the files as they are now."""
        source = self.box.folder / f"source-{commit or 'today'}"
        source.mkdir()
        if commit:
            subprocess.run(["tar", "-x", "-C", source], input=self._archive(commit), check=True)
        else:
            for name in WHEEL_SOURCES:
                if (ROOT / name).is_dir():
                    shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
                else:
                    shutil.copy(ROOT / name, source)
        self.box.run(self.python, "-m", "hatchling", "build", "-t", "wheel", cwd=source)
        [wheel] = source.glob("dist/*.whl")
        return wheel

    def _archive(self, commit):
        # Git does not read the user's settings here, and CI may check out as another user.
        command = ["git", "-c", "safe.directory=*", "archive", commit, *WHEEL_SOURCES]
        done = subprocess.run(command, cwd=ROOT, env=self.box.env, capture_output=True)
        assert done.returncode == 0, (
            f"This test installs commit {commit} from the repository's history, which does not have it. "
            f"In a shallow clone, run `git fetch --unshallow`.\n{done.stderr.decode()}"
        )
        return done.stdout

    def install(self, wheel):
        """Install a wheel with pip, which first removes the version that is there."""
        # The first time, pip would find the copy that runs these tests among the borrowed packages.
        how = "--force-reinstall" if (self.folder / "bin/supervisor").exists() else "--ignore-installed"
        self.box.run(self.python, "-m", "pip", "install", "-q", "--no-deps", "--no-index", how, wheel)
        where = self.box.run(self.python, "-c", "import supervisor; print(supervisor.__file__)").stdout
        assert where.startswith(str(self.folder))

    def use_real_claude_for(self, *names):
        """Give these tasks the real Claude Code, which must be on the PATH, and all others the stand-in."""
        real = shlex.quote(str((self.box.bin / "claude").resolve()))
        stand_in = f"{shlex.quote(str(self.python))} -P -X utf8 -m supervisor.demo.agent"
        # A command that runs for no task, such as the judge, is the real one too.
        tasks = "|".join(["''", *names])
        script = f'case "$SUPERVISOR_TASK" in {tasks}) exec {real} "$@";; esac\nexec {stand_in} "$@"'
        self.box.program("claude", script)
        self.box.env["SCRIPTS"] = str(self.box.folder / "scripts")
