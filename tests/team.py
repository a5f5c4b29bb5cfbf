"""Drives supervisor as a user does, and looks at what its agents received."""

import contextlib
import json
import os
import shlex
import signal
import sqlite3
import sys
import time

from supervisor.store.layout import Layout
from supervisor.store.store import Store
from tests.sandbox import until

DONE = r"SAY: All good.\nOUTCOME: done"


class Team:
    def __init__(self, box):
        self.box = box
        self.expects_faults = False  # the test makes the keeper log errors
        self.scripts = box.folder / "scripts"
        self.scripts.mkdir()

    def use_stand_in(self):
        self.box.program(
            "claude", f'exec {shlex.quote(sys.executable)} -P -X utf8 -m supervisor.demo.agent "$@"'
        )
        self.box.env |= {"SCRIPTS": str(self.scripts)}
        self.box.write(
            {
                ".env": "CLAUDE_SUPERVISOR_ANTHROPIC_BILLING_MODE=pro\n",
                ".git/info/exclude": ".env\ntasks.conf\n",
            }
        )
        self.box.trust(self.box.repo)

    def script(self, name, *turns):
        """Script the stand-in's turns for a task, or for `TASK.MODEL`. The last turn repeats."""
        (self.scripts / name).write_text("\n---\n".join(turns))

    def write(self, settings="", cwd=None, **tasks):
        """Write tasks.conf. Each task is a prompt, or a dict of keys."""
        lines = ["[supervisor]", settings, "[defaults]", "model = sonnet"]
        for name, keys in tasks.items():
            keys = {"prompt": keys} if isinstance(keys, str) else {"prompt": f"Do {name}."} | keys
            lines.append(f"[task {name}]")
            for key, value in keys.items():
                text = "".join(f"\n    {line}" for line in str(value).split("\n"))
                lines.append(f"{key} ={text}" if key in ("prompt", "check", "setup") else f"{key} = {value}")
        self.box.write({"tasks.conf": "\n".join(lines) + "\n"}, cwd)

    def start(self, settings="", code=0, **tasks):
        self.write(settings, **tasks)
        return self.box.supervisor(code=code)

    def json(self, *args, **options):
        return json.loads(self.box.supervisor(*args, "--json", **options).stdout)

    def tasks(self, **options):
        return {task["name"]: task for task in self.json("status", **options)["tasks"]}

    def inbox(self):
        return self.json("inbox")["items"]

    def wait(self, name, state, reason="", **options):
        asked = 0.0

        def reached():
            nonlocal asked
            # A `status` in a tight loop would take the processor from what it waits for.
            if time.monotonic() - asked < 1 and not options and (name, state) not in self._states():
                return None
            task, asked = self.tasks(**options).get(name), time.monotonic()
            return task if task and task["state"] == state and reason in task["reason"] else None

        return until(reached, lambda: f"{name} to be {state} ({reason}):\n{self.evidence()}")

    def _states(self):
        stored = (self.box.repo / ".git/supervisor/store.db").exists()
        with contextlib.suppress(sqlite3.OperationalError):  # it is just being made
            return self.sql("SELECT name, state FROM tasks") if stored else []
        return []

    def evidence(self):
        logs = sorted(self.box.folder.glob("*/.git/supervisor/keeper.log"))
        panes = self.box.tmux("list-panes", "-a", "-F", "#{pane_id}", code=None).split()
        screens = [self.box.tmux("capture-pane", "-p", "-t", pane, code=None) for pane in panes[:3]]
        return "\n".join([self.box.supervisor("status").text, *(log.read_text() for log in logs), *screens])

    def heard(self, name, kind="message"):
        """What the stand-in agents of a task have received: each `message`, `note` or `denied`."""
        log = self.scripts / "all.jsonl"
        entries = [json.loads(line) for line in log.read_text().split("\n")[:-1]] if log.exists() else []
        return [entry[kind] for entry in entries if entry["task"] == name and kind in entry]

    def worktree(self, name):
        return self.box.folder / f"app-{name}"

    def windows(self):
        listed = self.box.tmux("list-windows", "-a", "-F", "#{window_name}\t#{pane_id}", code=None)
        return dict(line.split("\t") for line in listed.splitlines())

    def screen(self, name):
        return self.box.tmux("capture-pane", "-p", "-J", "-t", self.windows()[name])

    def type(self, name, text):
        pane = self.windows()[name]
        self.box.tmux("send-keys", "-t", pane, "-l", text)
        self.box.tmux("send-keys", "-t", pane, "Enter")

    def pause(self, name="go"):
        """A shell command that blocks until `release`."""
        return f"until [ -e {self.box.folder}/{name} ]; do sleep 0.05; done"

    def release(self, name="go"):
        (self.box.folder / name).touch()

    def kill_keeper(self):
        os.kill(until(lambda: self.json("status")["keeper"], "a keeper")["pid"], signal.SIGKILL)

    def sql(self, query):
        common = self.box.repo / ".git"
        if common.is_file():  # a worktree of a bare repository
            common = self.box.repo / self.box.git("rev-parse", "--git-common-dir")
        connection = sqlite3.connect(common / "supervisor/store.db", timeout=30, isolation_level=None)
        try:
            return connection.execute(query).fetchall()
        finally:
            connection.close()

    def stored(self, name):
        """A task as the store has it."""
        with contextlib.closing(Store(Layout.of(self.box.repo / ".git"))) as store:
            return store.named(name)

    def check_keeper_log(self):
        for log in self.box.folder.glob("*/.git/supervisor/keeper.log"):
            assert self.expects_faults or "(most recent call last)" not in log.read_text(), log.read_text()
