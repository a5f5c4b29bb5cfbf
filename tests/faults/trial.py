"""One trial: start the tasks, strike, resume, and see that all that anyone did has landed."""

import random
import subprocess
import time
from collections import Counter

from tests.faults import demands, project
from tests.faults.saboteur import FAULTS, Saboteur
from tests.sandbox import Sandbox, until
from tests.team import Team

LANDINGS = "SELECT count(*) FROM events WHERE kind = 'state' AND text LIKE 'merged: merged into%'"
SEND = "import sys; from supervisor.api import Supervisor; Supervisor().send(*sys.argv[1:])"


def run(seed, tasks, faults, strategy="merge"):
    box, rng, began = Sandbox(), random.Random(seed), time.monotonic()
    (box.folder / "disk").mkdir()
    box.run("mount", "-t", "tmpfs", "-o", "size=400m", "none", box.folder / "disk")
    box.repo = box.new_repo("disk/app")
    team, names, sent = Team(box), [f"t{number}" for number in range(tasks)], []
    try:
        remote, people = project.create(team, rng, names, strategy)
        people.owner.edit()
        box.supervisor(code=None)
        people.start()
        try:
            struck = _strike(Saboteur(team, rng, remote, people), names, sent, faults)
        finally:
            people.stop()
        print(f"The faults took {time.monotonic() - began:.0f} seconds.", flush=True)
        _recover(team, people, sent)
        demands.verify(team, remote, people.owner, names, sent, struck, strategy)
        print(f"Seed {seed} passed, with {struck} faults, in {time.monotonic() - began:.0f} seconds.")
    except BaseException:
        print(team.evidence(), box.supervisor("inbox").text, *_histories_of_unmerged(team), sep="\n")
        kept = f"{box.folder}-kept"
        subprocess.run(["cp", "-a", box.folder, kept])
        print(f"Its files are in {kept}.")
        raise
    finally:
        box.kill_all()
        subprocess.run(["umount", "--lazy", box.folder / "disk"])
        box.close()


def _histories_of_unmerged(team):
    """Yield the events and the commits of the first few tasks that have started and not landed."""
    box = team.box
    for (name,) in team.sql("SELECT name FROM tasks WHERE state NOT IN ('merged', 'blocked') LIMIT 2"):
        yield "\n".join(box.supervisor("log", name, code=None).text.splitlines()[-40:])
        yield box.git("log", "--graph", "--oneline", "--decorate", "-20", name, "--", code=None)


def _strike(saboteur, names, sent, faults):
    """Strike, and return how often. Meanwhile the user sends messages, which keep finished tasks at work."""
    box, rng, struck, phases = saboteur.box, saboteur.rng, Counter(), Counter()
    # A short trial goes on until it has had every kind of fault, and one in the middle of a batch.
    while struck.total() < faults or not phases["batch"] or set(FAULTS) - set(struck):
        assert struck.total() < faults + 100, f"some faults found nothing to strike: {struck}, {phases}"
        _choose_target(saboteur, is_local=0.4 <= struck.total() / faults < 0.7)
        [fault] = rng.choices(FAULTS, [1 if struck[name] else 10 for name in FAULTS])
        phase = saboteur.await_phase()
        if getattr(saboteur, fault)():
            struck[fault] += 1
            phases[phase] += 1
            if struck.total() % 10 == 0:
                with saboteur.people.leaving_main_alone():
                    _await_landing(saboteur.team)
        if rng.random() < 0.4 or phase == "other":
            _send(box, rng.choice(names), sent)
        if rng.random() < 0.2 or phase == "other":
            box.supervisor("resume", "--all", code=None)
    saboteur.disarm()
    print(f"Landed meanwhile: {saboteur.team.sql(LANDINGS)[0][0]} tasks.")
    print(f"Faults: {dict(struck)}\nDuring: {dict(phases)}", flush=True)
    return struck.total()


def _await_landing(team):
    """Leave the keeper alone for a while. Under constant faults no merge would get as far as its target."""
    before, deadline = team.sql(LANDINGS), time.monotonic() + 12
    while time.monotonic() < deadline and team.sql(LANDINGS) == before:
        team.box.supervisor("resume", "--all", code=None)
        if not team.sql("SELECT 1 FROM tasks WHERE state != 'merged'"):
            return
        time.sleep(1.5)


def _choose_target(saboteur, is_local):
    """Have merges land on the local main, or on the remote's. The owner pulls only in the second case."""
    owner = saboteur.people.owner
    if owner.may_pull == is_local:
        with saboteur.people.pause:
            owner.may_pull = not is_local
        project.set_push(saboteur.box, not is_local)
        saboteur.box.supervisor("status")


def _send(box, name, sent):
    sent.append((name, f"Message {len(sent)}."))
    box.run("python", "-c", SEND, *sent[-1])


def _recover(team, people, sent):
    """Resume once. After that, only what an agent's mistake causes may need the user."""
    box = team.box

    def settle():
        until(lambda: "Timed out" not in box.supervisor("wait", "--timeout", "60", code=None).text, "", 600)

    people.colleague.finish()
    people.owner.commit()
    settle()
    people.owner.finish()
    box.supervisor("resume", "--all")
    for _ in range(10):
        settle()
        if not [item for item in team.inbox() if _answer(box, item, sent)]:
            break
    people.owner.finish()


def _answer(box, item, sent):
    """Do what an inbox item asks for, and tell whether it asked for anything."""
    match item["kind"]:
        case "question":
            _send(box, item["task"], sent)
        case "approval":
            sent.append((item["task"], f"Message {len(sent)}."))
            box.supervisor("reject", *sent[-1])
        case "conflict":
            box.supervisor("resume", item["task"])
        case _:
            return False
    print(f"Answered: {item['task']}: {item['text'].splitlines()[0]}")
    return True
