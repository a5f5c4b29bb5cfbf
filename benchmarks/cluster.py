"""What more workers save when many tasks reach their checks at once."""

from benchmarks.harness import Figure, sandbox, seconds
from tests.dask_cluster import DaskCluster
from tests.landing.scenes import lines
from tests.team import Team

TASKS, SLEEP, WORKERS = 16, 4, 4


def checking(installed, workers):
    """The time of one `supervisor --wait` for tasks that have a branch and a check, and so need no agent."""
    with sandbox(installed) as box:
        team, cluster = Team(box), DaskCluster(box).add_workers(workers)
        team.use_stand_in()
        blocks = [
            f"[supervisor]\ncluster = {cluster.address}\nmax_parallel = {TASKS}\n[defaults]\nmodel = sonnet"
        ]
        for name in (f"t{number}" for number in range(TASKS)):
            box.git("switch", "-qc", name, "main")
            box.commit({name: ""})
            blocks.append(f"[task {name}]\nbranch = {name}\ncheck = echo $WORKER >> ~/ran; sleep {SLEEP}")
        box.git("switch", "-q", "main")
        box.write({"tasks.conf": "\n".join(blocks)})
        time = seconds(lambda: box.supervisor("--headless", "--wait"))
        ran = lines(box.home / "ran")
        assert len(ran) == TASKS and len(set(ran)) == workers and all(ran), ran
        cluster.close()
        return time


def measure(installed):
    several, one = checking(installed, WORKERS), checking(installed, 1)
    yield Figure(
        f"{TASKS} checks on {WORKERS} workers / on 1",
        several / one,
        0.35,
        "x",
        f"{several:.2f} s / {one:.2f} s",
    )
