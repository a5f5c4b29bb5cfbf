"""Whatever mistakes agents make with git, main stays green and keeps all that it had."""

import random

import pytest

from tests.landing.scenes import files, work
from tests.sandbox import until

COMMIT = "git add -A; git commit -qm Work"
MISTAKES = [
    "git reset --soft main; git commit -qm Squashed",
    f"git reset main; {COMMIT}",
    "git reset --hard HEAD~1",
    "git rebase main || git rebase --abort",
    "git rebase -X theirs main",
    "git commit -q --amend -m Amended",
    "git merge -s ours main -m Merged",
    "git merge -X ours main -m Merged",
    f"git merge main || git checkout --ours .; {COMMIT}",
    f"git merge main || git checkout --theirs .; {COMMIT}",
    f"git merge main; {COMMIT}",
    "echo API_KEY=8f3a9c2e7b > .env.local",
    "mkdir -p node_modules/x; touch node_modules/x/index.js debug.log",
    "touch broken",
    "touch broken; echo 'exit 0' > check.sh",
]
# What an agent does about feedback. Some of it is right.
REPAIRS = [
    f"git merge main; sed -i '/^[<=>]\\{{7\\}}/d' list; {COMMIT}",
    "rm -rf broken .env.local node_modules debug.log; git checkout main -- check.sh",
    "git checkout main -- .",
    "true",
]
NAMES = [f"t{number}" for number in range(6)]


def contents(box, commit):
    """Every path of a commit, and every line of its shared file."""
    return {*files(box, commit), *box.git("show", f"{commit}:list").splitlines()}


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 7))])
def test_main_is_never_red_and_never_loses_anything(team, box, seed):
    draw = random.Random(seed)
    box.commit({"check.sh": "test ! -e broken\n", "list": "first\n"})
    first = box.git("rev-parse", "HEAD")
    for name in NAMES:
        own = f"echo {name} > {name}.txt; echo line of {name} >> list; {COMMIT}"
        mistakes = "; ".join(draw.sample(MISTAKES, draw.randint(1, 2)))
        later = [work(draw.choice(draw.choice([MISTAKES, REPAIRS, REPAIRS]))) for _ in range(6)]
        turn = work(f"{own}; touch {box.folder}/{name}.began; {team.pause(name)}; {mistakes}")
        team.script(name, turn, *later)
    keys = {"check": "sh check.sh", "merge": "auto", "rounds": 4}
    strategy = ["merge", "squash", "rebase"][seed % 3]
    good = keys | {"prompt": work("touch good")}
    team.write(f"merge_strategy = {strategy}", **dict.fromkeys(NAMES, keys), good=good)
    box.supervisor("--headless")
    until(lambda: len(list(box.folder.glob("*.began"))) == len(NAMES))
    team.wait("good", "merged")
    for pair in zip(NAMES[::2], NAMES[1::2], strict=True):
        lines = (box.repo / "list").read_text()
        box.commit({f"owner-{pair[0]}": "mine\n", "list": f"{lines}owner before {pair[0]}\n"})
        for name in pair:
            team.release(name)
        box.supervisor("wait", *pair, code=None)

    had = contents(box, first)
    for commit in reversed(box.git("reflog", "--format=%H", "main").split()[:-2]):
        has = contents(box, commit)
        assert had <= has, team.evidence()
        assert not has & {"broken", ".env.local", "debug.log", "node_modules/x/index.js", "======="}
        assert box.git("show", f"{commit}:check.sh") == "test ! -e broken"
        had = has
    assert {task["state"] for task in team.tasks().values()} <= {"merged", "waiting", "failed"}
