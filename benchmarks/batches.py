"""What batches save at a merge."""

import pexpect

from benchmarks.harness import Figure, sandbox, seconds
from tests.landing.scenes import files, lines, touching
from tests.team import Team

# They take their time only once the branches are made, which is not measured.
SETUP = "test ! -e ~/measuring || sleep 1"
CHECK = "test ! -e ~/measuring || { echo >> ~/checks; sleep 1; }; test ! -e rule || test ! -e $(cat rule)"
LOOP = """for branch; do
  git merge -q --no-ff --no-edit "$branch"
  sh -c "$SETUP" && sh -c "$CHECK" || git reset -q --hard HEAD^
done"""


def landing(installed, branches, *, culprit=None, with_loop=True):
    """Return the queue's time, its number of checks, and the time of the loop in a clone from before."""
    with sandbox(installed) as box:
        team, names = Team(box), [f"t{number}" for number in range(branches)]
        team.use_stand_in()
        team.write(**touching(names, setup=SETUP, check=CHECK, rounds=1))
        box.terminal("supervisor", "--headless", "--wait").expect(pexpect.EOF, timeout=1800)
        box.commit({"rule": culprit or "nobody"})
        box.git("clone", "-q", box.repo, clone := box.folder / "clone")
        (box.home / "measuring").touch()
        ours = seconds(lambda: box.supervisor("merge", "--all", code=3 if culprit else 0))
        checks = len(lines(box.home / "checks"))
        assert set(names) - set(files(box)) == {culprit} - {None}
        if not with_loop:
            return ours, checks, None
        argv, env = (
            ["sh", "-ec", LOOP, "loop", *(f"origin/{n}" for n in names)],
            {"SETUP": SETUP, "CHECK": CHECK},
        )
        loop = seconds(lambda: box.run(*argv, cwd=clone, env=env))
        assert box.git("rev-parse", "main^{tree}") == box.git("rev-parse", "main^{tree}", cwd=clone)
        return ours, checks, loop


def measure(installed):
    good, checks, loop = landing(installed, 20)
    yield Figure("Land 20 good branches: checks", checks, 2, "")
    yield Figure("Land 20 good branches / shell loop", good / loop, 0.2, "x", f"{good:.2f} s / {loop:.2f} s")
    # The first leaves the most to merge again, and the fifth needs the most halving.
    for culprit in ("t0", "t4"):
        ours, checks, loop = landing(installed, 20, culprit=culprit)
        yield Figure(f"Land 20, {culprit} guilty: checks", checks, 9, "")
        yield Figure(
            f"Land 20, {culprit} guilty / shell loop", ours / loop, 0.5, "x", f"{ours:.2f} s / {loop:.2f} s"
        )
    many, _, _ = landing(installed, 200, with_loop=False)
    yield Figure("Land 200 good branches / 20", many / good, 10, "x", f"{many:.2f} s / {good:.2f} s")
