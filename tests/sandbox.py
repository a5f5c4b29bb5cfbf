"""A machine of its own for each test: an empty environment, a temporary HOME and a private tmux socket."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextvars import ContextVar
from pathlib import Path

import pexpect
import psutil

ROOT = Path(__file__).parent.parent
KEY = "sk-ant-api03-made-up-key-for-tests-0123456789"
# How `until` sleeps. A browser's test replaces it, as Playwright answers a dialog only during its own calls.
SLEEP = ContextVar("sleep", default=time.sleep)


def until(condition, what="a condition", timeout=60):
    """Wait for a true value and return it. `what` may be a function, which is asked only on failure."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what() if callable(what) else what}"
        SLEEP.get()(0.03)
    return value


def _default_signals():
    # A suite started with `&` or nohup ignores these, and its children would too.
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


class Sandbox:
    def __init__(self):
        # Short, as the path of a tmux socket may have about 100 bytes.
        self.folder = Path(tempfile.mkdtemp(prefix="sv-", dir="/tmp")).resolve()
        self.home, self.bin = self.folder / "home", self.folder / "bin"
        for folder in (self.home, self.bin, self.folder / "tmp"):
            folder.mkdir()
        for tool in ("git", "tmux"):
            assert shutil.which(tool), f"{tool} is missing: run `make test`"
            (self.bin / tool).symlink_to(shutil.which(tool))
        self.env = {
            "HOME": str(self.home),
            "PATH": f"{self.bin}:{Path(sys.executable).parent}:/usr/bin:/bin",
            "TMUX_TMPDIR": str(self.folder),
            "TMPDIR": str(self.folder / "tmp"),
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "SHELL": "/bin/sh",
            "GIT_CONFIG_NOSYSTEM": "1",
            # Nothing listens there, so no test can reach a real API by mistake.
            "ANTHROPIC_BASE_URL": "http://127.0.0.1:9",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
        }
        (self.home / ".gitconfig").write_text(
            "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n"
        )
        self.terminals = []
        self.repo = self.new_repo("app")

    def new_repo(self, name, commit=True):
        repo = self.folder / name
        repo.mkdir(parents=True)
        self.git("init", "-q", cwd=repo)
        if commit:
            self.commit({"README.md": "# App\n"}, cwd=repo)
        return repo

    def run(self, *argv, cwd=None, env=None, stdin="", code=0):
        """Run a program with no terminal. `code` is the exit code to expect, or None for any."""
        done = subprocess.run(
            [str(arg) for arg in argv], cwd=cwd or self.repo, env=self.env | (env or {}), input=stdin,
            capture_output=True, encoding="utf-8", errors="replace", timeout=120,
        )  # fmt: skip
        done.text = done.stdout + done.stderr
        assert "Traceback" not in done.text and "a fault in supervisor" not in done.text, done.text
        assert code is None or done.returncode == code, f"{argv} exited {done.returncode}:\n{done.text}"
        return done

    def supervisor(self, *args, **options):
        return self.run("supervisor", *args, **options)

    def terminal(self, program, *args, cwd=None, env=None):
        """Start a program on a real terminal."""
        env = self.env | (env or {})
        terminal = pexpect.spawn(
            shutil.which(program, path=env["PATH"]), [str(arg) for arg in args], cwd=cwd or self.repo,
            env=env, encoding="utf-8", timeout=45, dimensions=(50, 160), preexec_fn=_default_signals,
        )  # fmt: skip
        # Kept, as collecting it would hang the terminal up.
        self.terminals.append(terminal)
        return terminal

    def git(self, *args, **options):
        return self.run("git", *args, **options).stdout.strip()

    def tmux(self, *args, **options):
        return self.run("tmux", "-u", *args, **options).stdout.rstrip("\n")

    def write(self, files, cwd=None):
        for name, content in files.items():
            path = (cwd or self.repo) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, files, cwd=None, message="Change files"):
        self.write(files, cwd)
        self.git("add", "-f", "--", *files, cwd=cwd)
        self.git("commit", "-qm", message, cwd=cwd)

    def program(self, name, script):
        """Put a shell script on the PATH."""
        path = self.bin / name
        path.unlink(missing_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def trust(self, *repos):
        projects = {str(repo): {"hasTrustDialogAccepted": True} for repo in repos}
        config = {"hasCompletedOnboarding": True, "projects": projects}
        (self.home / ".claude.json").write_text(json.dumps(config))

    def processes(self):
        """The processes that this sandbox started, known by its HOME or by a script in its folder."""
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                launcher = "".join(process.cmdline()[1:2]).startswith(f"{self.folder}/")
                if process.pid != os.getpid() and (
                    launcher or process.environ().get("HOME") == str(self.home)
                ):
                    found.append(process)
        return found

    def kill_all(self):
        # Again and again, as a dying agent revives the keeper.
        while processes := self.processes():
            for process in processes:
                with contextlib.suppress(psutil.Error):
                    process.kill()

    def close(self):
        self.kill_all()
        shutil.rmtree(self.folder, ignore_errors=True)
