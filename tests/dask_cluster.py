"""A real Dask scheduler and its workers on loopback, each with a folder and an environment of its own."""

import json
import subprocess

from tests.sandbox import until


class DaskCluster:
    def __init__(self, box, *options):
        self.box, self.workers, self.options = box, [], options
        file = box.folder / "scheduler.json"
        ports = ("--port", "0", "--dashboard-address", "127.0.0.1:0")
        self.scheduler = self._start("scheduler", "scheduler", *ports, "--scheduler-file", file)
        until(
            lambda: file.exists() and file.read_text().rstrip().endswith("}"), lambda: self._log("scheduler")
        )
        self.address = json.loads(file.read_text())["address"]

    def _start(self, name, *args):
        (folder := self.box.folder / name).mkdir()
        # With the sandbox's HOME, by which its processes are found and ended.
        env = {key: self.box.env[key] for key in ("HOME", "PATH", "LANG")} | {
            "WORKER": name,
            "TMPDIR": str(folder),
        }
        argv = ["dask", *args, "--host", "127.0.0.1", "--no-dashboard", *self.options]
        with (self.box.folder / f"{name}.log").open("w") as log:
            return subprocess.Popen(list(map(str, argv)), cwd=folder, env=env, stdout=log, stderr=log)

    def _log(self, name):
        return (self.box.folder / f"{name}.log").read_text()

    def add_workers(self, count):
        """Start workers that run one check at a time. `$WORKER` is worker-0, worker-1 and so on."""
        names = [f"worker-{len(self.workers) + number}" for number in range(count)]
        for name in names:
            options = ("--nthreads", "1", "--no-nanny", "--local-directory", self.box.folder / name)
            self.workers.append(self._start(name, "worker", self.address, *options))
        until(lambda: all("Registered to" in self._log(name) for name in names), lambda: self._log(names[0]))
        return self

    def close(self):
        for process in (*self.workers, self.scheduler):
            process.kill()
            process.wait()
