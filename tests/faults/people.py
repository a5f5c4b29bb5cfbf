"""The owner, who works in the main checkout, and a colleague, who pushes from a clone."""

import contextlib
import itertools
import os
import threading

from tests.sandbox import until


class Person:
    """Has a HOME of their own, so that no fault kills their git. Lists their work as an agent does."""

    def __init__(self, box, env, checkout, name):
        self.box, self.env, self.checkout = box, env, checkout
        self._ids = (f"{name}-{number}" for number in itertools.count())

    def git(self, *args, code=None):
        return self.box.run("git", *args, cwd=self.checkout, env=self.env, code=code)

    def succeeds(self, *args):
        return self.git(*args).returncode == 0

    def record(self, kind, entry):
        with (self.box.home / kind).open("a") as file:
            file.write(f"{entry}\n")

    def new_file(self):
        name = next(self._ids)
        self.box.write({f"people/{name}": f"{name}\n"}, self.checkout)
        self.record("files", f"people/{name}")
        return f"people/{name}"

    def commit_paths(self, *paths):
        if not (self.succeeds("add", "--", *paths) and self.succeeds("commit", "-qm", "Work", "--", *paths)):
            return False
        self.record("commits", self.git("log", "-1", "--format=%H", "--", *paths, code=0).stdout.strip())
        return True


class Colleague(Person):
    def work(self):
        self.succeeds("pull", "-q")
        line = next(self._ids)
        with (self.checkout / "list").open("a") as file:
            file.write(f"{line}\n")
        self.record("lines", line)
        assert self.commit_paths("list", self.new_file())
        self.succeeds("push", "-q")

    def finish(self):
        until(lambda: self.succeeds("pull", "-q") and self.succeeds("push", "-q"), "the colleague's push")


class Owner(Person):
    """Any git command of theirs may fail, as on a lock. They then try it again later."""

    def __init__(self, *args):
        super().__init__(*args)
        self.edits = {}  # by path: the text that is never committed
        self.uncommitted = set()  # the paths that are to be committed
        self.in_the_way = {}  # by path: the text of an untracked file, where a task adds one of that name
        self.may_pull = True

    def verify(self):
        for path, text in (self.edits | self.in_the_way).items():
            assert (self.checkout / path).read_text() == text, f"the owner's {path} has changed"

    def edit(self):
        """Add to a tracked, an untracked and an ignored file."""
        for path in ("notes", "draft", "private"):
            self.edits[path] = self.edits.get(path, "") + f"{next(self._ids)}\n"
            (self.checkout / path).write_text(self.edits[path])

    def stage(self):
        path = self.new_file()
        self.uncommitted.add(path)
        self.succeeds("add", path)

    def edit_shared_file(self):
        with self._between_merges() as is_free:
            if is_free and self.succeeds("--no-optional-locks", "diff", "--quiet", "HEAD", "--", "list"):
                line, path = next(self._ids), self.checkout / "list"
                path.write_text(f"{line}\n{path.read_text()}")
                self.record("lines", line)
                self.uncommitted.add("list")

    def get_in_the_way(self):
        with self._between_merges() as is_free:
            made = (self.box.home / "files").read_text().split() if is_free else []
            coming = [path for path in made if "work/" in path and not (self.checkout / path).exists()]
            for path in coming[-1:]:
                if not self.git("ls-files", path).stdout:
                    self.in_the_way[path] = f"{next(self._ids)}\n"
                    self.box.write({path: self.in_the_way[path]})

    @contextlib.contextmanager
    def _between_merges(self):
        """Hold the index's lock. Git itself loses an edit that comes between its look and its write."""
        lock = self.checkout / ".git/index.lock"
        try:
            os.close(os.open(lock, os.O_CREAT | os.O_EXCL))
        except FileExistsError:
            yield False
        else:
            yield True
            lock.unlink()

    def commit(self):
        """Commit or move all that may be in the way of a merge."""
        for path in list(self.in_the_way):
            moved = f"moved-{next(self._ids)}"
            (self.checkout / path).rename(self.checkout / moved)
            self.edits[moved] = self.in_the_way.pop(path)
        if self.uncommitted and self.commit_paths(*self.uncommitted):
            self.uncommitted.clear()

    def publish(self):
        self.commit()
        may_pull = self.may_pull and not (self.uncommitted or self._main_may_be_locked())
        if may_pull and self.succeeds("pull", "-q"):
            self.succeeds("push", "-q")

    def _main_may_be_locked(self):
        """A pull that meets the lock of a killed git leaves its files staged, which would only test git."""
        signs = [self.box.home / "cut", self.checkout / ".git/refs/heads/main.lock"]
        return any(path.exists() for path in signs)

    def finish(self):
        """With nothing else at work, none of this may fail."""
        self.verify()
        self.commit()
        assert not self.uncommitted, self.git("commit", "-m", "Work", "--", *self.uncommitted).text
        self.git("pull", "-q", code=0)
        # With a push option and nothing to push, git may die of SIGPIPE.
        if self.git("rev-list", "origin/main..main", code=0).stdout:
            self.git("push", "-q", code=0)


class People(threading.Thread):
    """Has the two work until `stop`. Whoever holds `pause` keeps them from it."""

    def __init__(self, owner, colleague, rng):
        super().__init__(daemon=True)
        self.owner, self.colleague, self.rng = owner, colleague, rng
        self.pause, self._stopping, self._error = threading.Lock(), threading.Event(), None
        self._only_edits = False

    @contextlib.contextmanager
    def leaving_main_alone(self):
        """Have nobody commit or push, as that makes a merge start over."""
        self._only_edits = True
        yield
        self._only_edits = False

    def run(self):
        owner = self.owner
        steps = [owner.stage, owner.edit_shared_file, owner.get_in_the_way, owner.commit, self.colleague.work]
        steps += [owner.edit, owner.publish] * 2
        try:
            while True:
                for step in self.rng.sample(steps, len(steps)):
                    if self._stopping.wait(self.rng.uniform(0.5, 2.5)):
                        return
                    with self.pause:
                        owner.verify()
                        (owner.edit if self._only_edits else step)()
        except Exception as error:
            self._error = error

    def stop(self):
        self._stopping.set()
        self.join()
        if self._error:
            raise self._error
