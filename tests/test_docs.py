"""Runs the examples in the manual, and checks what it names. `pytest -s` prints what the examples print."""

import json
import re
import shlex
from typing import get_args

import pytest

from docs import fields, generate
from docs.commands import commands
from supervisor.tasks import inbox_items
from tests.sandbox import ROOT, until
from tests.team import DONE

PATHS = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
PAGES = {page.name: page.read_text() for page in PATHS}
GUIDES = re.findall(r"\(docs/(\S+)\)", PAGES["README.md"].split("| Guide |")[1].split("\n\n")[0])
# The acceptance tests install a wheel and take the tour, and this is `make test`.
ELSEWHERE = ("pipx install", "make demo", "make quick", "make test")

# The project that the examples speak of.
SHOP = {
    "cart.py": "def total(prices):\n    return sum(prices)\n",
    "Makefile": "test:\n\ttest ! -e broken\n\nlint:\n\ttrue\n",
    "CLAUDE.md": "# Shop\n\n## Known Pitfalls\n",
}
# It logs in to nothing. A task with no script of its own plans, approves, or writes a file of its name.
CLAUDE = rf"""[ "$1" = auth ] && echo '{{"authMethod": "claude.ai"}}' && exit
case " $* " in
*" --tools "*)
    SCRIPTS=$SCRIPTS/reviewers
    steps="SAY: The change is small and right.\nWINNER: $SUPERVISOR_TASK-try2\nOUTCOME: approved";;
*" --permission-mode plan "*) steps="PLAN: Add a file.";;
*) steps='RUN: touch $SUPERVISOR_TASK
{DONE}';;
esac
mkdir -p "$SCRIPTS"
script=$SCRIPTS/$(echo "$SUPERVISOR_TASK" | tr / -)
[ -z "$SUPERVISOR_TASK" ] || [ -e "$script" ] || printf '%s\n' "$steps" > "$script"
exec agent "$@"
"""
LESSON = "Prices are floats, so round every total to cents."
# The turns of the agents whose story a page tells.
SCRIPTS = {
    "rounding": [
        "RUN: sed -i.old 's/sum(prices)/round(&, 2)/' cart.py && rm cart.py.old\n"
        rf"SAY: Totals are now rounded to cents.\nLEARNING: {LESSON}\nOUTCOME: done",
        f"RUN: echo 'from decimal import Decimal' >> cart.py\n{DONE}",
    ],
    "export": [r"SAY: Commas or semicolons?\nOUTCOME: blocked", f"RUN: touch export\n{DONE}"],
    "coupons": [f"RUN: touch broken\n{DONE}", f"RUN: mv broken coupons\n{DONE}"],
    "lint": [f"ASK: make lint\nASK: make lint\n{DONE}"],
}
# What must hold after a page's examples: the state of some tasks, and a command with text that it prints.
ENDINGS = {
    "README.md": ({}, "git ls-files", "add-a-dark-mode-to-the-settings-page"),
    "tutorial.md": ({"rounding": "merged", "dark-mode": "merged"}, "git show main:cart.py", "Decimal"),
    "projects.md": ({}, "git show main:.supervisor.conf", "make test"),
    "tasks.md": ({"login": "done", "logout": "done"}, "supervisor show login --brief", "Add a file."),
    "running.md": ({"export": "done", "search": "done"}, "supervisor show export", "Use semicolons."),
    "reviewing.md": ({"rounding": "merged", "search": "done"}, "git show main:cart.py", "Decimal"),
    "checks.md": ({"coupons": "done", "search": "done"}, "supervisor log coupons", "round 1 of 3"),
    "merging.md": ({"rounding": "merged", "typos": "merged"}, "git ls-files", "dark-mode"),
    "remotes.md": ({"issue-1": "done", "team/cart": "done"}, "git ls-tree origin/main", "dark-mode"),
    "learnings.md": ({}, "cat CLAUDE.md", LESSON),
    "permissions.md": ({"lint": "done"}, "supervisor show lint", "allow = make lint"),
    "agents.md": ({"typos": "done", "search": "done"}, "supervisor show search", "effort = high"),
    "teams.md": ({"v2": "done", "notes": "done"}, "supervisor diff build", "new file"),
}


def examples(page):
    return [
        (kind, text) for kind, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", PAGES[page]) if kind != "text"
    ]


def stage(team, box):
    (box.home / "code").mkdir()
    (box.home / "code/app").symlink_to(box.repo)
    (box.bin / "claude").rename(box.bin / "agent")
    box.program("claude", CLAUDE)
    box.commit(SHOP)
    for name, turns in SCRIPTS.items():
        team.script(name, *turns)
    # With no terminal, there is no picker to choose a model in.
    box.write({".config/supervisor/config.conf": "[defaults]\nmodel = sonnet\n"}, box.home)


def run_line(box, line):
    if not line.startswith(ELSEWHERE):
        code = re.search(r"# exits (\d)", line)
        print(f"$ {line}\n{box.run('sh', '-c', line, code=int(code[1]) if code else 0).text}")


def objects_in(value, documented):
    """Yield each object in a JSON value whose fields the reference lists, together with that list."""
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, dict) and documented:
            yield each, documented
            for name in each.keys() & documented.keys():
                yield from objects_in(each[name], documented[name])


def is_part_of(value, documented):
    return all(found.keys() <= listed.keys() for found, listed in objects_in(value, documented))


def run_examples(team, box, page):
    for kind, text in examples(page):
        if kind in ("ini", "markdown"):
            box.write({"tasks.conf": text})
            assert box.supervisor("--dry-run").stderr == ""
        elif kind in ("sh", "console"):
            for line in text.splitlines() if kind == "sh" else re.findall(r"(?m)^\$ (.*)", text):
                run_line(box, line)
        elif kind == "python":
            assert box.run("python", "-c", text).stdout == text.rpartition("# ")[2]
        elif kind == "json":
            assert any(is_part_of(json.loads(text), fields.tree(line)) for line in fields.COMMANDS), text
        else:
            assert kind == "gitignore"
            wanted = [".env.local", "config/a.key", "node_modules/a"]
            box.write(dict.fromkeys([*wanted, "config/production.key"], ""))
            box.write({".worktreeinclude": text, ".gitignore": ".env.local\n*.key\nnode_modules\n"})
            team.write()
            box.supervisor("add", "Go.", "--name", "go", "--wait")
            assert all((team.worktree("go") / name).exists() for name in wanted)
            assert not (team.worktree("go") / "config/production.key").exists()
    if page in ENDINGS:
        states, command, text = ENDINGS[page]
        found = {task["name"]: task["state"] for task in team.json("status", "--cleaned")["tasks"]}
        assert {name: found.get(name) for name in states} == states
        assert text in box.run(*command.split()).stdout


@pytest.mark.parametrize("page", sorted(set(filter(examples, PAGES)) - {"remotes.md"}))
def test_the_examples_work_in_their_order(team, box, page):
    stage(team, box)
    run_examples(team, box, page)


def test_the_examples_with_a_forge_work_in_their_order(team, box, github):
    stage(team, box)
    github.add_issue("Add a wish list")
    box.git("switch", "-qc", "team/cart")
    box.commit({"wishes.py": ""})
    box.git("switch", "-q", "main")
    box.git("push", "-q", "origin", "main", "team/cart")
    box.git("branch", "-qD", "team/cart")
    run_examples(team, box, "remotes.md")
    assert team.tasks()["issue-1"]["pull_request"]


def package(name, **scripts):
    return {"name": name, "version": "1.0.0", "scripts": scripts}


@pytest.mark.parametrize(
    ("heading", "manifests", "tasks"),
    [
        ("Node", {".": package("shop", test="node -e 0")}, "[task one]\nprompt = Go.\n"),
        (
            "A monorepo",
            {
                ".": package("shop") | {"workspaces": ["packages/*"]},
                "packages/core": package("core", test="node -e 0"),
                "packages/web": package("web", test="node -e \"require('core/package.json')\""),
            },
            "",
        ),
    ],
    ids=["node", "monorepo"],
)
def test_the_ready_settings_for_npm_take_tasks_to_a_merge(team, box, npm, heading, manifests, tasks):
    stage(team, box)
    box.commit({f"{folder}/package.json": json.dumps(each) for folder, each in manifests.items()})
    npm("install", "--package-lock-only", "--offline")
    box.commit(
        {".gitignore": "node_modules\n", "package-lock.json": (box.repo / "package-lock.json").read_text()}
    )
    settings = re.search(r"(?s)```ini\n(.*?)```", PAGES["projects.md"].split(f"### {heading}\n")[1])[1]
    box.write({"tasks.conf": settings + tasks})
    box.supervisor("--wait")
    box.supervisor("merge", "--all")
    assert {task["state"] for task in team.tasks().values()} == {"merged"}


def test_every_guide_opens_with_an_example_that_runs_and_ends_with_its_edge_cases():
    assert len(GUIDES) > 10
    for page in GUIDES:
        sections = PAGES[page].split("\n## ")[1:]
        assert sections[0].startswith("Example") and "```sh" in sections[0], page
        assert sections[-1].startswith("Edge cases") and page in ENDINGS, page


def test_every_command_and_flag_in_the_text_exists():
    known = {
        path: {o for p in command.params for o in p.opts + p.secondary_opts} for path, command in commands()
    }
    checked = 0
    for page, text in PAGES.items():
        for line in re.findall(r"`(supervisor\s[^`]+)`", text):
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


def anchors(path):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?ms)^```.*?^```", "", path.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_is_listed():
    for page in PATHS:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            assert (path := page.parent / (target or page.name)).exists(), f"{page.name}: {target}"
            assert not anchor or anchor in anchors(path), f"{page.name}: {target}#{anchor}"
        assert page.name == "README.md" or f"{page.name})" in PAGES["README.md"]


def test_every_page_that_the_source_names_exists():
    named = {name for path in ROOT.glob("supervisor/**/*.py") for name in pages_in(path.read_text())}
    named |= pages_in(PAGES["ARCHITECTURE.md"])
    assert named and named <= set(PAGES)


def pages_in(text):
    return set(re.findall(r"\bdocs/([\w-]+\.md)", text))


def test_the_generated_pages_are_up_to_date():
    for name, text in generate.pages().items():
        assert PAGES[name] == text, "run `make snapshots`"


def test_the_commands_print_exactly_the_fields_of_the_reference(team, box):
    team.start(one=f"RUN: echo 1 > a\n{DONE}", two="RUN: echo 2 > a\nSAY: Which one?")
    box.supervisor("add", "--draft", "--name", "draft", "Later.")
    box.supervisor("wait", code=3)
    team.sql("INSERT INTO spend (at, task, run_id, role, cost_usd) VALUES (1, 'one', 1, 'builder', 1)")
    until(lambda: team.tasks()["one"]["overlaps"])
    last = ["task claim draft", "merge one", "clean one", "restore one"]  # these change what the others show
    for line in [*(line for line in fields.COMMANDS if line not in last), *last]:
        for found, listed in objects_in(team.json(*line.split(), code=None), fields.tree(line)):
            assert found.keys() == listed.keys(), f"{line}: correct docs/fields.py, and run `make snapshots`"


def test_the_guide_has_every_kind_of_inbox_item():
    table = PAGES["running.md"].split("| Kind | Is | Answer with |")[1].split("\n\n")[0]
    listed = set(re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\| ([^|]*)", table))))
    declared = {
        kind for item in get_args(inbox_items.Item) if isinstance(kind := getattr(item, "kind", None), str)
    }
    assert listed == declared | {"permission", "plan"}  # a `Dialog` and an `Approval` have these in a field
