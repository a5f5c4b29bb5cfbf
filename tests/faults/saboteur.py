"""The faults. Each in `FAULTS` is a method, which tells whether it found something to strike."""

import contextlib
import errno
import os
import time

import psutil

from tests.faults.injection.sitecustomize import STEPS

# What the keeper is doing, by the reason of some task.
PHASES = {
    "launch": "state = 'starting'",
    "check": "state = 'checking'",
    "merge": "reason LIKE 'merging into%'",
    "batch": "reason LIKE 'merging into%' LIMIT 1 OFFSET 1",
    "push": "reason LIKE 'pushing to%'",
}
GARBAGE = [
    '{"type": "assistant", "sessionId": "x", "message": {"usage": {"input_tokens": 1}}}',
    '{"type": "assistant", "sessionId": 1, "message": [], "cost": {"total_cost_usd": "much"}}',
    '{"hook_event_name": "StopFailure", "signal": {"kind": "nonsense"}}',
    '{"a": ' * 50_000,
    "\0\1",
]
REFS = ["refs/heads/main", "refs/remotes/origin/main", "ORIG_HEAD"]
ERRORS = ["server_error Overloaded"] * 3 + ["rate_limit Slow down", "authentication_failed Invalid key"]


class Saboteur:
    def __init__(self, team, rng, remote, people):
        self.team, self.box, self.rng, self.remote, self.people = team, team.box, rng, remote, people
        self._armed = set()

    def await_phase(self):
        """Wait a little for a phase, so that the short ones are struck too."""
        phases, began = self.rng.sample(list(PHASES), len(PHASES)), time.monotonic()
        while (waited := time.monotonic() - began) < 1.2:
            for phase in phases[: 1 if waited < 0.3 else None]:
                if self.team.sql(f"SELECT 1 FROM tasks WHERE {PHASES[phase]}"):
                    time.sleep(self.rng.random() * 0.15)
                    return phase
            time.sleep(0.02)
        return "other"

    def _running(self, *words):
        found = []
        for process in self.box.processes():
            with contextlib.suppress(psutil.Error):
                found += [process] if any(word in process.cmdline() for word in words) else []
        return found

    def _kill(self, processes, *, one=False):
        for process in self.rng.sample(processes, 1) if one and processes else processes:
            with contextlib.suppress(psutil.Error):
                process.kill()
        return bool(processes)

    def _arm(self, path, text=""):
        """Write the file that sets off a fault later. One that is still pending is not counted again."""
        if path.exists():
            return False
        path.write_text(text)
        self._armed.add(path)
        return True

    def disarm(self):
        """Take back the faults that are still pending."""
        self.remote.down_until = 0
        for path in self._armed:
            path.unlink(missing_ok=True)

    def keeper(self):
        return self._kill(self._running("supervisor.keeper"))

    def agent(self):
        return self._kill(self._running("supervisor.demo.agent"), one=True)

    def launcher(self):
        return self._kill(self._running("clean"), one=True)

    def window(self):
        panes = list(self.team.windows().values())
        return bool(panes) and self.box.tmux("kill-pane", "-t", self.rng.choice(panes), code=None) == ""

    def tmux_server(self):
        pid = self.box.tmux("display-message", "-p", "#{pid}", code=None)
        with contextlib.suppress(psutil.Error):
            return bool(pid) and self._kill([psutil.Process(int(pid))])

    def everything(self):
        """As a reboot does: git too, wherever it is."""
        self.box.kill_all()
        return True

    def full_disk(self):
        filler = self.box.repo.parent / "filler"
        with self.people.pause, filler.open("wb", buffering=0) as file:
            deadline = time.monotonic() + self.rng.uniform(0.3, 1.5)
            while time.monotonic() < deadline:
                try:
                    file.write(bytes(1 << 20))
                except OSError as error:
                    assert error.errno == errno.ENOSPC
                    time.sleep(0.02)
            filler.unlink()
        return True

    def locked_index(self):
        git = self.box.repo / ".git"
        lock = self.rng.choice([git, self.rng.choice([git, *git.glob("worktrees/*")])]) / "index.lock"
        try:
            with self.people.pause:  # a lock in the middle of the owner's pull would only test git
                descriptor = os.open(lock, os.O_CREAT | os.O_EXCL)
        except OSError:
            return False
        time.sleep(self.rng.uniform(0.3, 1.5))
        # Held open, so that no later lock has its inode.
        with contextlib.suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), lock.stat()):
                lock.unlink()
        os.close(descriptor)
        return True

    def keeper_error(self):
        """One of the keeper's steps raises for a while, which may be long enough to halt tasks."""
        (self.box.home / "break").write_text(self.rng.choice(STEPS))
        time.sleep(self.rng.uniform(0.3, 4))
        (self.box.home / "break").unlink()
        return True

    def garbage(self):
        live = self.team.sql("SELECT id, transcript FROM runs WHERE ended IS NULL AND transcript IS NOT NULL")
        for run, transcript in self.rng.sample(live, min(1, len(live))):
            with open(transcript, "a") as file:
                file.write(self.rng.choice(GARBAGE) + "\n")
            (self.box.repo / f".git/supervisor/spool/{run}.garbage.json").write_text(self.rng.choice(GARBAGE))
        return bool(live)

    def hung_hook(self):
        """The next merge's hook never ends."""
        return self._arm(self.box.home / "hang")

    def damaged_store(self):
        with (self.box.repo / ".git/supervisor/store.db").open("r+b", buffering=0) as store:
            os.pwrite(store.fileno(), bytes(16), 0)
            time.sleep(self.rng.uniform(0.3, 1.5))
            os.pwrite(store.fileno(), b"SQLite format 3\0", 0)
        return True

    def api_error(self):
        """The next agent that begins a turn meets it."""
        return self._arm(self.box.home / "error", self.rng.choice(ERRORS))

    def git_moving_a_ref(self):
        """The keeper dies with its next git that moves this ref. For main, the files have moved by then."""
        return self._arm(self.box.home / "cut", self.rng.choice(REFS))

    def unreachable_remote(self):
        self.remote.down_until = time.monotonic() + self.rng.uniform(1, 5)
        return True

    def refusing_remote(self):
        """The next push is refused."""
        return self._arm(self.remote.path / "refusing")

    def broken_connection(self):
        """The next push arrives, and its answer does not."""
        return self._arm(self.remote.path / "hanging-up")


FAULTS = [name for name in vars(Saboteur) if name[0] != "_" and name not in ("await_phase", "disarm")]
FAULTS += ["keeper"] * 2
