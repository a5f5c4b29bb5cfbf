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


def test_only_a_live_process_has_an_argument(box):
    with subprocess.Popen(["sh", "-c", "read line", "marker"], env=box.env, stdin=subprocess.PIPE) as child:
        until(lambda: processes.has_argument(child.pid, "marker"))
        assert not processes.has_argument(child.pid, "mark")
    assert not processes.has_argument(child.pid, "marker")


def test_psutil_is_imported_only_when_it_is_needed(box):
    code = "import sys, supervisor.hosts.processes; print(*sys.modules)"
    loaded = box.run("python", "-c", code).stdout.split()
    assert "supervisor.hosts.processes" in loaded and "psutil" not in loaded
