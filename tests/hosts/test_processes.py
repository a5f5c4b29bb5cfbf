import subprocess

import psutil

from supervisor.hosts import processes
from tests.sandbox import until


def test_a_descendant_whose_environment_cannot_be_read_is_ended_too(box, monkeypatch):
    folder, environ = box.folder / "run", psutil.Process.environ
    marked = subprocess.Popen(["sh", "-c", "sleep 600 & wait"], env=box.env | {"SUPERVISOR_RUN": str(folder)})
    [child] = until(psutil.Process(marked.pid).children)

    def guarded(process):
        if process.pid == child.pid:
            raise psutil.AccessDenied
        return environ(process)

    monkeypatch.setattr(psutil.Process, "environ", guarded)
    assert {process.pid for process in processes.of_runs([folder])} == {marked.pid, child.pid}
    processes.end([folder])
    assert marked.wait(30) and not box.processes()
