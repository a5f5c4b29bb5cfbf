"""Runs the examples in the manual, and checks what it names."""

import json
import re
import shlex

import pytest

from docs import commands as reference
from docs import states
from supervisor.config.keys import SETTING_KEYS, TASK_KEYS
from tests.compatibility.surface import commands, fields
from tests.sandbox import ROOT
from tests.team import DONE

PAGES = {page.name: page.read_text() for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
# The acceptance tests install a wheel and take the tour, and this is `make test`.
ELSEWHERE = ("pipx install", "make demo", "make quick", "make test")
# It logs in to nothing, and does whatever task it is given.
CLAUDE = f"""[ "$1" = auth ] && echo '{{"authMethod": "claude.ai"}}' && exit
script=$SCRIPTS/$SUPERVISOR_TASK
[ -z "$SUPERVISOR_TASK" ] || [ -e "$script" ] ||
printf '%s\\n' 'RUN: touch $SUPERVISOR_TASK' '{DONE}' > "$script"
exec agent "$@"
"""
PITFALL = "# App\n\n## Known Pitfalls\n"


def examples(page):
    return [
        (kind, text) for kind, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", PAGES[page]) if kind != "text"
    ]


def stage(team, box, page):
    (box.home / "code").mkdir()
    (box.home / "code/app").symlink_to(box.repo)
    (box.bin / "claude").rename(box.bin / "agent")
    box.program("claude", CLAUDE)
    box.commit({"Makefile": "test:\n\ttest -e login\n", "CLAUDE.md": PITFALL})
    team.script("plan-login", "PLAN: Add a file.")
    team.script("login.opus", "SAY: OUTCOME: approved")
    if page not in ("README.md", "getting-started.md", "api.md"):
        team.start(login={"merge": "auto"})
        box.supervisor("wait")


def run_line(box, line):
    if not line.startswith(ELSEWHERE):
        code = re.search(r"# exits (\d)", line)
        assert box.run("sh", "-c", line, code=int(code[1]) if code else 0).text or line.startswith("cd ")


@pytest.mark.parametrize("page", sorted(filter(examples, PAGES)))
def test_the_examples_work_in_their_order(team, box, page):
    stage(team, box, page)
    promised = {
        line.split()[-1] for line in (ROOT / "tests/compatibility/surface.txt").read_text().splitlines()
    }
    for kind, text in examples(page):
        if kind in ("ini", "markdown"):
            box.write({"tasks.conf": text})
            assert box.supervisor("--dry-run").stderr == ""
        elif kind in ("sh", "console"):
            for line in text.splitlines() if kind == "sh" else re.findall(r"(?m)^\$ (.*)", text):
                run_line(box, line)
        elif kind == "python":
            assert box.run("python", "-c", text).stdout == "['plan']\n"
        elif kind == "json":
            assert set(fields(json.loads(text))) <= promised
        else:
            assert kind == "gitignore"
            wanted = [".env.local", "config/a.key", "node_modules/a"]
            box.write(dict.fromkeys([*wanted, "config/production.key"], ""))
            box.write({".worktreeinclude": text, ".gitignore": ".env.local\n*.key\nnode_modules\n"})
            team.write()
            box.supervisor("add", "Go.", "--name", "go", "--wait")
            assert all((team.worktree("go") / name).exists() for name in wanted)
            assert not (team.worktree("go") / "config/production.key").exists()
    if page == "getting-started.md":
        assert (box.repo / "login").exists()


def test_every_command_and_flag_in_the_text_exists():
    known = {
        path: {o for p in command.params for o in p.opts + p.secondary_opts} for path, command in commands()
    }
    checked = 0
    for page, text in PAGES.items():
        for line in re.findall(r"`(supervisor [^`]+)`", text):
            words = shlex.split(line)
            path = (
                " ".join(words[: 3 if words[1] == "task" else 2])
                if words[1].isalpha()
                else "supervisor start"
            )
            assert path in known, f"{page}: {line}"
            assert {word for word in words if re.match("--?[a-z]", word)} <= known[path] | {"--help"}, line
            checked += 1
    assert checked > 50


def test_every_link_leads_somewhere_and_every_page_is_listed():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            assert (path := page.parent / (target or page.name)).exists(), f"{page.name}: {target}"
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text().lower()
        assert page.name == "README.md" or f"{page.name})" in PAGES["README.md"]


def test_the_reference_pages_are_up_to_date():
    assert PAGES["commands.md"] == reference.page(), "run `make snapshots`"
    assert states.table() in PAGES["ARCHITECTURE.md"], "run `make snapshots`"
    assert [key for key in TASK_KEYS | SETTING_KEYS if f"`{key}`" not in PAGES["tasks-conf.md"]] == []
