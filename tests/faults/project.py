"""Makes the project of a trial: its repository, its remote, its people and its tasks."""

import random
import re
import shlex
import sys
from pathlib import Path

from tests.faults.people import Colleague, Owner, People
from tests.faults.remote import Remote
from tests.landing.scenes import hook, in_merge

HERE = Path(__file__).parent
MISTAKES = re.findall(r"(?m)^mistake_(?!none)(\w+)", (HERE / "turn.sh").read_text())
CHECK = 'for a in work/*.a; do test ! -e "$a" || test -e "${a%a}b" || exit 1; done'
# A merge's check is slow, so that tasks pile up behind it and form batches.
MERGE_CHECK = "sleep 1; ! ls work/*.unfit 2> /dev/null || exit 1"
# A full disk can lose an agent's last reports. Only `stall_after` or `timeout` then moves its task on.
SETTINGS = "max_parallel = 4\nmerge_batch = 8\npush = yes\nstall_after = 45s"
HANG = "case $PWD in *.merge-*) rm ~/hang 2> /dev/null && sleep 600;; esac"
# While `~/cut` names a ref, the keeper's next git that has locked it is killed, and the keeper too.
CUT = r"""
[ "$1" = prepared ] && [ -e ~/cut ] && grep -q " $(cat ~/cut)" || exit 0
read -r _ _ _ keeper _ < /proc/$PPID/stat
grep -qF supervisor.keeper /proc/$keeper/cmdline && rm ~/cut && kill -9 $keeper $PPID
exit 0"""


def create(team, rng, names, strategy):
    """Write all the files, and return the remote and the people, who have not begun to work."""
    box = team.box
    team.use_stand_in()
    agent = shlex.join([sys.executable, "-P", str(HERE / "agent.py")])
    box.program("claude", f'exec {agent} supervisor.demo.agent "$@"')
    plan = MISTAKES + ["none"] * len(MISTAKES)
    rng.shuffle(plan)
    box.write({"plan": "\n".join(plan), "files": "", "conflicts": ""}, box.home)
    box.env["PYTHONPATH"] = str(HERE / "injection")
    files = {"CLAUDE.md": "# App\n\n## Known Pitfalls\n", "list": "one\ntwo\nthree\n", "notes": ""}
    box.commit(files | {"check.sh": CHECK, ".gitignore": "private\n"})
    hook(box, "post-commit", HANG)
    hook(box, "reference-transaction", CUT)
    team.write(f"{SETTINGS}\nmerge_strategy = {strategy}", **_tasks(rng, names))

    env = _home_of_people(box)
    remote = Remote(box, env)
    box.git("remote", "add", "origin", remote.url)
    box.git("push", "-qu", "origin", "main")
    box.git("clone", "-q", remote.url, box.folder / "colleague")
    owner = Owner(box, env, box.repo, "owner")
    colleague = Colleague(box, env, box.folder / "colleague", "colleague")
    return remote, People(owner, colleague, random.Random(rng.random()))


def _tasks(rng, names):
    tasks = {}
    for number, name in enumerate(names):
        after = rng.sample(names[:number], min(number, rng.choice([0, 0, 0, 1, 2])))
        tasks[name] = {
            "check": f"sleep 0.2; {in_merge(MERGE_CHECK)}; sh check.sh",
            "check_timeout": "10s",
            "timeout": "3m",
            "merge": "auto",
            # The last merge round would start the task over, and so set its commits aside.
            "rounds": 20,
            "headless": rng.choice(["yes", "no"]),
            "after": ", ".join(after),
        }
    return tasks


def _home_of_people(box):
    """Return their environment. Their pulls keep the lines of both sides in the shared file."""
    home = box.folder / "people"
    config = (box.home / ".gitconfig").read_text() + "[pull]\nrebase = false\n[push]\npushOption = person\n"
    box.write({".gitconfig": config, ".config/git/attributes": "list merge=union\n"}, home)
    return {"HOME": str(home)}


def set_push(box, is_on):
    """Change the setting in the task file, which the next command reads."""
    path = box.repo / "tasks.conf"
    path.write_text(re.sub(r"push = \w+", f"push = {'yes' if is_on else 'no'}", path.read_text()))
