"""Checks on a real Dask cluster."""

import psutil
import pytest

from tests.dask_cluster import DaskCluster
from tests.landing.scenes import files, finished, lines, states, touching, work
from tests.sandbox import KEY, until


def logged(box, command="true", log="ran"):
    """A command that logs its process and its worker, which is `local` on the keeper's machine."""
    return f"echo $$ ${{WORKER:-local}} >> {box.folder}/{log}; {command}"


def places(box, log="ran"):
    return [line.split()[1] for line in lines(box.folder / log)]


def has_ended(box, index):
    try:
        return (
            psutil.Process(int(lines(box.folder / "ran")[index].split()[0])).status() == psutil.STATUS_ZOMBIE
        )
    except psutil.NoSuchProcess:
        return True


def test_gates_and_merges_run_on_a_warm_worker_that_gets_no_secret(team, box, cluster):
    cluster.add_workers(1)
    box.commit({".gitignore": "*.db\ninstalled\n", "web/deps": "1\n"})
    box.git("tag", "-a", "-m", "Release", "v1.0")
    env = (box.repo / ".env").read_text() + f"ANTHROPIC_API_KEY=plain-secret\nOTHER={KEY}\nMODE=test\n"
    box.write({"named.db": "named", "unnamed.db": "private-data", ".env": env})
    box.env["USERS_OWN"] = "private-variable"
    seen = f"{{ env; cat ../.env ../*.db; git describe; }} >> {box.folder}/seen"
    keys = {"folder": "web", "setup": logged(box, "cp deps installed", "set-up")}
    keys["check"] = logged(
        box, f"{seen}; test -e installed && test ! -e left && touch left || exit; ! grep -s . bad"
    )
    team.script("b", work("echo Exact failure > bad"), work("rm bad; touch b"))
    finished(
        team, f"cluster = {cluster.address}\ncluster_files = named.db, .env", **touching("a", **keys), b=keys
    )
    box.supervisor("merge", "--all")
    assert {"web/a", "web/b"} <= set(files(box)) and places(box) == ["worker-0"] * 4 and team.inbox() == []
    assert places(box, "set-up") == ["local", "local", "worker-0"]
    assert "(exit 1)\n\nExact failure" in team.heard("b")[1]
    text = (box.folder / "seen").read_text()
    assert all(wanted in text for wanted in ("MODE=test", "named", "v1.0-"))
    assert not any(secret in text for secret in ("plain-secret", KEY, "private-"))
    assert len(list(box.folder.glob("worker-0/**/objects/pack/*.pack"))) == 4
    assert "1 worker, for 1 check at once" in box.supervisor("doctor", code=None).text


@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_a_worker_that_is_lost_in_mid_check_gives_no_verdict(team, box, cluster, how):
    cluster.add_workers(2)
    team.start(f"cluster = {cluster.address}", **touching("a", check=logged(box, team.pause()), rounds=1))
    [first] = until(lambda: places(box))
    team.wait("a", "checking", "(on tcp://127.0.0.1:")
    getattr(cluster.workers[int(first[-1])], how)()
    until(lambda: len(places(box)) == 2 and has_ended(box, 0), team.evidence)
    team.release()
    team.wait("a", "done")
    assert sorted(places(box)) == ["worker-0", "worker-1"] and team.inbox() == []
    assert "was lost, so the check runs again" in box.supervisor("log", "a").text


@pytest.mark.parametrize(
    ("part", "said"), [("scheduler", "cannot be reached"), ("worker", "does not answer")]
)
def test_doctor_names_the_part_that_hangs(team, box, cluster, part, said):
    cluster.add_workers(1)
    team.write(f"cluster = {cluster.address}")
    psutil.Process((cluster.scheduler if part == "scheduler" else cluster.workers[0]).pid).suspend()
    assert said in box.supervisor("doctor", code=1).text


def test_stop_a_timeout_and_a_lost_keeper_end_the_remote_processes(team, box, cluster):
    cluster.add_workers(1)
    team.start(f"cluster = {cluster.address}", **touching("a", check=logged(box, team.pause()), rounds=1))
    until(lambda: places(box))
    team.kill_keeper()
    until(lambda: has_ended(box, 0))
    box.supervisor("status")
    until(lambda: len(places(box)) == 2, team.evidence)
    box.supervisor("stop", "a")
    until(lambda: has_ended(box, 1))
    box.supervisor("task", "edit", "a", "--check-timeout", "2s")
    box.supervisor("done", "a", code=None)
    team.wait("a", "failed")
    assert "timed out after 2s" in team.inbox()[0]["text"] and has_ended(box, 2)


def test_the_search_for_a_culprit_uses_all_workers_at_once(team, box, cluster):
    cluster.add_workers(2)
    both = "touch ~/$WORKER; until [ -e ~/worker-0 ] && [ -e ~/worker-1 ]; do sleep 0.05; done"
    check = f"test ! -e rule || {{ test -e f || {{ {both}; }}; test ! -e e; }}"
    finished(team, f"cluster = {cluster.address}", **touching("abcdef", check=logged(box, check), rounds=1))
    box.commit({"rule": ""})
    box.supervisor("merge", "--all", code=3)
    assert states(team) == dict.fromkeys("abcdf", "merged") | {"e": "waiting"} and "local" not in places(box)


def test_a_setup_that_fails_on_a_worker_wakes_no_agent(team, box, cluster):
    cluster.add_workers(1)
    tasks = touching("a", setup='test -z "$WORKER" || { echo No compiler; exit 1; }', check="true")
    finished(team, f"cluster = {cluster.address}", code=3, **tasks)
    assert "No compiler" in team.inbox()[0]["text"] and len(team.heard("a")) == 1


@pytest.mark.parametrize("trouble", ["cannot be reached", "has no workers", "lost"])
def test_without_the_cluster_checks_run_here_after_one_notice(team, box, cluster, trouble):
    tasks = touching("abc", check=logged(box, f'test -z "$WORKER" || {team.pause()}'), merge="auto")
    if trouble == "cannot be reached":
        cluster.close()
    elif trouble == "lost":
        cluster.add_workers(1)
    team.start(f"cluster = {cluster.address}", **tasks)
    if trouble == "lost":
        until(lambda: places(box))
        cluster.scheduler.kill()
    box.supervisor("wait")
    [notice] = team.inbox()
    assert "Checks run on this machine" in notice["text"] and set(states(team).values()) == {"merged"}
    if trouble != "lost":
        assert trouble in notice["text"] and trouble in box.supervisor("doctor", code=1).text


def test_a_confined_check_never_leaves_the_sandbox(team, box, cluster, bubblewrap):
    cluster.add_workers(1)
    finished(team, f"cluster = {cluster.address}", **touching("a", check='test -z "$WORKER"', sandbox="yes"))
    assert "no worker confines them" in team.inbox()[0]["text"]


def test_tls_with_client_certificates(team, box):
    key, cert = box.folder / "key.pem", box.folder / "cert.pem"
    subject = ("-subj", "/CN=cluster", "-days", "2", "-keyout", key, "-out", cert)
    box.run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject)
    cluster = DaskCluster(
        box, "--protocol", "tls", "--tls-ca-file", cert, "--tls-cert", cert, "--tls-key", key
    )
    try:
        cluster.add_workers(1)
        team.write(f"cluster = {cluster.address}", **touching("a", check=logged(box)))
        assert "needs a client certificate" in box.supervisor("doctor", code=1).text
        tls = f"{{ca-file: {cert}, client: {{cert: {cert}, key: {key}}}}}"
        box.write({".config/dask/dask.yaml": f"distributed: {{comm: {{tls: {tls}}}}}"}, box.home)
        box.supervisor("--headless", "--wait")
        assert cluster.address.startswith("tls://") and places(box) == ["worker-0"]
    finally:
        cluster.close()
