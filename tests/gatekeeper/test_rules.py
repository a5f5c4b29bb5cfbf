from dataclasses import replace

import pytest

from supervisor.gatekeeper.allowed import Allowed, as_prefix
from supervisor.gatekeeper.rules import decide
from supervisor.gatekeeper.scope import PermissionRequest, Scope
from supervisor.runtimes.claude_permissions import ShellRules

MESSAGE = "\"$(cat <<'EOF'\nFix it (don't git push)\n\n`rm -rf ..` and $(date) are text.\nEOF\n)\""


@pytest.fixture(params=["app-login", "app/.claude/worktrees/login"])
def scope(request, box):
    """A worktree beside the main checkout, then one inside it."""
    worktree, other = box.folder / request.param, box.folder / "app-login2"
    box.write({".claude/CLAUDE.md": "", "src/a.py": ""}, worktree)
    other.mkdir()
    (worktree / "link").symlink_to(box.repo)
    return Scope(worktree, (box.repo, other), read_only=False)


def fill(text, scope):
    for name, path in zip(("OWN", "MAIN", "OTHER"), (scope.worktree, *scope.others), strict=True):
        text = text.replace(name, str(path))
    return text


def run(command, scope, cwd=None):
    return decide(PermissionRequest("Bash", {"command": fill(command, scope)}, cwd or scope.worktree), scope)


def run_with(**allowed):
    """Return a `run` for a task in which the user has allowed this."""
    return lambda command, scope: decide(
        PermissionRequest("Bash", {"command": fill(command, scope)}, scope.worktree),
        scope,
        Allowed(**allowed),
    )


def edit(path, scope):
    return decide(PermissionRequest("Edit", {"file_path": fill(path, scope)}, scope.worktree), scope)


def expect(decision, act, subjects, scope, saying=""):
    verdicts = {subject: act(subject, scope) for subject in subjects}
    assert {s: v and v.decision for s, v in verdicts.items()} == dict.fromkeys(subjects, decision)
    assert all(saying in verdict.reason for verdict in verdicts.values() if verdict)


def test_committing_in_its_own_worktree_is_allowed(scope):
    commands = [
        "git add -A",
        "git add -- src/*.py link",
        "git commit -qam 'Fix it'",
        "git commit --amend --no-edit",
        "git add . && git commit -m 'One' -m '--no-verify' && git status --short && git log --oneline -3",
        "git add .; git diff --cached --stat | tail -5\ngit commit --message=Done",
        'git commit -m "do not git push; rm MAIN/x > y"',
        "cd OWN/src && git add a.py",
        "git -C OWN -C src add a.py",
        f"git add -u && git commit -m {MESSAGE}",
    ]
    expect("allow", run, commands, scope)


def test_a_commit_with_anything_more_goes_to_the_model(scope):
    commands = [
        "git commit --no-verify -m x", "git commit -nm x", "git commit --no-v -m x", "git add -f .env",
        "git -c core.hooksPath=x commit -m x", "git --exec-path=. add .", "./git add .",
        "GIT_EDITOR=x git commit", "env git add .", 'git commit -m "$(date)"', 'git commit -m "`date`"',
        'git commit -m "$X"', "git commit -m x > log", "git commit -F - <<EOF\n$(make)\nEOF",
        "git commit -F /etc/passwd", "git add <(make)", "git add . && make", "git add . & make",
        "git add . | sh", "git add .\nmake", "git add . #\nmake", "git add {.,-f}", "git commit -m {x,-n}",
        "git add /etc/passwd", "git add . && git diff --output=x", "git add . && git branch -D main",
        "git add . && cat /etc/passwd", "cd /tmp && git add .", "git -C /tmp add .", "cd $X && git add .",
        "cd missing; git add .", "cd && git add .", "git add 'open",
        'git commit -m "$(cat <<EOF\n$(make)\nEOF\n)"',
        "git commit -m \"$(cat <<'EOF'\nx\nEOF\nmake\nEOF\n)\"",
        "git commit -m \"$(cat <<'EOF'\nx\nEOF)$(make)\nEOF\n)\"",
    ]  # fmt: skip
    expect(None, run, commands, scope)


def test_where_a_command_starts_counts(scope):
    main = scope.others[0]
    assert run("git commit -m x", scope, cwd=main).decision == "deny"
    assert run("cd OWN | git commit -m x", scope, cwd=main).decision == "deny"
    assert run("cd OWN && git commit -m x", scope, cwd=main).decision == "allow"


def test_pushes_are_denied(scope):
    commands = [
        "git push", "git -C . push origin main", "git -c a=b --no-pager push", "/usr/bin/git push",
        "X=1 git push", "env X=1 git push", "env -u X timeout -s KILL 5 git push",
        "git add . && git commit -m x && git push", "make || git push", "sh -c 'git push'",
        "bash -lc \"cd . && sh -c 'git push'\"", "eval git push", 'echo "$(git push)"', "echo `git push`",
        "(git push)", "if true; then git push; fi", "git \\\n  'pu'sh",
        "echo main | xargs -n 1 git push origin", "git push 2>&1 | tail", "git subtree push -P x",
        "cat <<EOF\nit's text\nEOF\ngit push", f"git commit -m {MESSAGE} && git push",
    ]  # fmt: skip
    expect("deny", run, commands, scope, saying="do not push")


def test_writes_to_other_checkouts_are_denied(scope):
    commands = [
        "echo x > MAIN/a", "echo x >>OTHER/a", "make &> MAIN/log", "make 2>MAIN/log", "> MAIN/a",
        "rm -rf MAIN", "rm -rf MAIN/..", "rm link/README.md", "rm -r link/", "rm MAIN/$name",
        "mv MAIN/README.md .", "mv a OTHER", "cp a MAIN/", "cp -t MAIN a b", "ls | tee -a MAIN/a",
        "sed -i s/a/b/ MAIN/a", "sed -i '' -e s/a/b/ MAIN/a", "touch src/../link/a", "dd of=MAIN/a",
        "find MAIN -name x -delete", "git -C OTHER commit -m x", "git --git-dir=MAIN/.git reset --hard",
        "cd OTHER && git add .", "cd MAIN && echo x > a", "cd MAIN; sh -c 'rm a'",
        "cat > MAIN/a <<'EOF'\nx\nEOF",
    ]  # fmt: skip
    expect("deny", run, commands, scope, saying=str(scope.worktree))
    expect("deny", edit, ["MAIN/a", "OTHER/.claude/CLAUDE.md", "link/a", "OTHER/../app/a"], scope)


def test_changes_to_settings_and_hooks_are_denied(scope):
    paths = [".claude/settings.json", "src/../.claude/settings.local.json", ".claude/hooks/a.sh"]
    paths += ["~/.claude/settings.json", "~/.claude/hooks/a.sh", "~/.claude.json"]
    expect("deny", edit, paths, scope, saying="settings or hooks")
    commands = [f"echo x > {path}" for path in paths]
    commands += [
        "rm -r .claude",
        "rm .claude/*",
        "cp /tmp/settings.json .claude",
        'rm -r "$HOME/.claude/hooks"',
    ]
    expect("deny", run, commands, scope, saying="settings or hooks")


def test_the_users_settings_are_found_where_they_really_are(scope, box, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(box.home / "work"))
    (box.home / "work").mkdir()
    (box.home / "work/settings.json").symlink_to(box.home / "dotfiles.json")
    expect("deny", edit, ["~/work/settings.json", "~/dotfiles.json"], scope)


def test_the_owners_commands_are_denied(scope):
    commands = ["supervisor approve 3", "supervisor -C . merge --all", "ls && supervisor.sh clean a"]
    expect("deny", run, [*commands, "env -u SUPERVISOR_TASK supervisor reject a no"], scope, "Only the owner")


def test_the_rest_goes_to_the_model(scope):
    commands = [
        "pytest -q", "rm -rf build", "rm link", "rm *.json", "git stash push", "echo git push",
        "ls # git push", "cat > notes <<'EOF'\ngit push\nrm MAIN/a\nEOF", "cp MAIN/README.md .",
        "git -C MAIN log", "git -C MAIN stash list", "cd MAIN && ls 2>&1 >/dev/null",
        "(cd MAIN && ls); touch a", "sed s/a/b/ MAIN/a", "mkdir -p .claude", "cat .claude/settings.json",
        "supervisor send a merge; make",
    ]  # fmt: skip
    expect(None, run, commands, scope)
    expect(
        None, edit, ["src/a.py", "/tmp/a", "templates/.claude/settings.json", ".claude/agents/a.md"], scope
    )
    assert (
        decide(PermissionRequest("WebFetch", {"url": "https://example.invalid"}, scope.worktree), scope)
        is None
    )


def test_its_own_memory_may_be_edited_unless_it_leads_elsewhere(scope, box):
    expect("allow", edit, [".claude/CLAUDE.md", "OWN/src/../.claude/CLAUDE.md"], scope)
    memory = scope.worktree / ".claude/CLAUDE.md"
    targets = {
        "../AGENTS.md": "allow",
        box.home / "a.md": None,
        box.repo / "a.md": "deny",
        "settings.json": "deny",
    }
    for target, decision in targets.items():
        memory.unlink()
        memory.symlink_to(target)
        expect(decision, edit, [".claude/CLAUDE.md"], scope)


def test_a_scope_given_through_symlinks_is_resolved(scope, box):
    (box.home / "own").symlink_to(scope.worktree)
    linked = Scope(box.home / "own", (scope.worktree / "link", scope.others[1]), read_only=False)
    assert edit(f"{box.repo}/a", linked).decision == "deny"
    assert run("git add .", linked).decision == "allow"


def test_a_read_only_task_may_read_and_plan_but_not_write(scope):
    scope = replace(scope, read_only=True)
    expect("allow", edit, ["~/.claude/plans/a.md"], scope)
    expect("deny", edit, ["src/a.py", ".claude/CLAUDE.md", "/tmp/a", "~/.claude/plans/../CLAUDE.md"], scope)
    writes = ["touch a", "echo x > a", "git commit -m x", "ls | xargs rm", "echo x > $F", "sed -i s/a/b/ a"]
    expect("deny", run, writes, scope, saying="read-only")
    reads = ["ls -la src", "cd src && grep -rn 'a|b' . 2>/dev/null | head", "sed -n 1,20p src/a.py"]
    expect("allow", run, [*reads, "git log -3; git branch -a", "find . -name '*.py' | sort | wc -l"], scope)
    unsure = [
        "pytest", "ls $(make)", "sort -o a b", "find . -exec make ';'", "rg --pre make a", "sed -n '1w a' b",
        "sed -n 1p -e 'w a' b", "git branch new", "git grep -Omake a", "cat MAIN/.env", "cat link/.env",
        "grep -f/etc/passwd a", "cat < /etc/passwd", "cat ~/.netrc", "cat .*/a", "ls 'open",
    ]  # fmt: skip
    expect(None, run, unsure, scope)


def test_plans_questions_and_unreadable_requests_are_the_humans(scope):
    calls = [("ExitPlanMode", {"plan": "x"}), ("AskUserQuestion", {}), ("Bash", {}), ("Bash", {"command": 3})]
    calls += [("Write", {"file_path": "a\0b"}), ("NotebookEdit", {"notebook_path": "\ud800"})]
    assert {decide(PermissionRequest(*call, scope.worktree), scope).decision for call in calls} == {"ask"}


def test_another_case_gets_round_no_denial(scope):
    expect("deny", edit, [".Claude/Settings.JSON", str(scope.others[0]).upper() + "/a.py"], scope)


def test_a_commit_message_may_come_from_a_here_document(scope):
    text = 'Fix "it" (don\'t git push)\n\n`rm -rf ..`, $(date) and a ) are text.\nBy: A <a@example.invalid>\n'
    commands = [
        f"git add -A && git commit -m \"$(cat <<'EOF'\n{text}EOF\n)\" && git status",
        f'git commit -qm "$(cat << "END"\n{text}END\n   )" 2>&1 | tail -3',
        f'git commit -m "$(\n  cat <<-\\EOF \n{text}EOF\n\n)"',
        'git commit -m "$(cat <<EOF\nDon\'t (ever) rm it\nEOF\n)"',
        f"git add . &&\n  git commit -F - <<'EOF'\n{text}EOF",
        f"git commit -q --file=- <<'EOF' && git log -1\n{text}EOF\ngit status\n",
        f"cat <<'EOF' | git commit -aF -\n{text}EOF",
        "git commit -F - <<-EOF\n\tPlain words\n\tEOF",
        "printf 'One\\n\\nTwo\\n' | git commit -F -",
        "git commit -F src/message.txt || git status",
    ]
    expect("allow", run, commands, scope)


def test_a_here_document_hides_no_command(scope):
    commands = [
        "git commit -F - <<EOF\n`make`\nEOF", "git commit -F - <<EOF\n$TOKEN\nEOF",
        "git commit -F - <<'EOF'\nx\nEOF\nmake", "git commit -F - <<'EOF' && make\nx\nEOF",
        "git commit -F - <<'EOF'\n\tEOF\necho '\nEOF\nmake\n'", "git commit -F - <<'EOF'\nnever ended",
        "git commit -F - <<'EOF'", "git commit -F - < /etc/passwd", "git commit -F link/README.md",
        "cat <<'EOF' | sh\nmake\nEOF", 'git commit -m "$(cat <<EOF\n`make`\nEOF\n)"',
        "git commit -m \"$(cat <<-'EOF'\n\tEOF\nmake\nEOF\n)\"", "PATH=.; git add .",
    ]  # fmt: skip
    expect(None, run, commands, scope)


def test_the_check_needs_no_judge(scope):
    act = run_with(check="pytest -q", prefixes=("ruff",))
    commands = [
        "pytest -q", "pytest  '-q'", "pytest -q tests/x.py::test_a -k 'a or b' 2>&1 | tail -20",
        "cd src && pytest -q", "cd OWN && timeout 60 pytest -q > out.log; echo $?", "pytest -q || true",
        "pytest -q && git commit -am Done", "cd src && pytest -q && cd .. && pytest -q OWN/src",
    ]  # fmt: skip
    expect("allow", act, commands, scope, saying="the task's check")
    others = [
        "pytest", "pytest -qx", "pytest -q && make", "pytest -q | sh", "pytest -q $(make)", "pytest -q &",
        "X=1 pytest -q", "sudo pytest -q", "./pytest -q", "cd /tmp && pytest -q", "pytest -q > /tmp/log",
        "pytest -q --basetemp=/tmp/a", "pytest -q MAIN", "pytest -q; rm -r src", "ls | xargs pytest -q",
        "pytest -q && cd src; cd ..; pytest -q", "ls | cd src && cd .. && pytest -q",
    ]  # fmt: skip
    expect(None, act, others, scope)
    expect("deny", act, ["pytest -q && git push", "pytest -q > MAIN/log"], scope)


@pytest.mark.parametrize(
    ("check", "allowed", "judged"),
    [
        ("ruff check . && pytest", ["ruff check .", "pytest -x", "pytest; ruff check ."], ["ruff format ."]),
        ("set -e\nCI=1 .venv/bin/pytest", ["CI=1 .venv/bin/pytest -x"], ["CI=1 pytest", ".venv/bin/pytest"]),
        ("cd src && npm test", ["npm test -- a", "cd src && npm test | tail"], ["npm publish", "cd /tmp"]),
        ("make test", ["make test 2>&1 | tail", "cd src && make test"], ["make test deploy", "make"]),
        ("rm -rf out && ./ci", ["./ci a", "rm -rf out; ./ci"], ["rm -rf out src", "cd src && rm -rf out"]),
        ("cat ci | sh", [], ["sh", "sh deploy", "echo make | sh"]),
        ("python3 - <<'EOF'\nimport a\nEOF", [], ["python3 - <<'EOF'\nimport b\nEOF"]),
        ("pytest $(cat list)", [], ["pytest", "pytest $(make)", "cd src && pytest $(cat list)"]),
    ],
)  # fmt: skip
def test_a_check_that_is_more_than_a_prefix(scope, check, allowed, judged):
    expect("allow", run_with(check=check), [check, *allowed], scope)
    expect(None, run_with(check=check), judged, scope)


def test_a_check_that_is_not_plain_is_known_only_in_its_own_folder(scope):
    check = "rm -rf $OUT && make"
    allowed = Allowed(check=check, folder="src")
    verdicts = [
        decide(PermissionRequest("Bash", {"command": check}, scope.worktree / f), scope, allowed)
        for f in ("src", "")
    ]
    assert [verdict and verdict.decision for verdict in verdicts] == ["allow", None]


def test_prefixes_match_whole_words_and_lift_no_limit(scope):
    act = run_with(prefixes=("npm run lint", "git", "rm", "make", "cp a /tmp/b", "supervisor"))
    commands = ["npm run lint", "npm run lint -- --fix && make a b", "git fetch", "rm -r src", "cp a /tmp/b"]
    expect("allow", act, commands, scope, saying="`allow`")
    others = ["npm run lint:fix", "npm run", "npm run lint && npm publish", "rm ~/a", "make PREFIX=~/x"]
    expect(None, act, [*others, "git -C /tmp status", "maker", "for a in b; do make; done"], scope)
    expect("deny", act, ["git push", "rm MAIN/a", "git -C OTHER reset", "supervisor merge a"], scope)


def test_a_read_only_task_may_run_what_is_allowed_and_pipe_it(scope):
    scope = replace(scope, read_only=True)
    rules = (
        "Bash(pytest:*)",
        "Bash(npm *)",
        "Bash(make lint)",
        "Bash(go * ./...)",
        "Bash(git:*)",
        "Bash(find:*)",
    )
    act = run_with(check="tox", prefixes=("mypy",), claude_rules=ShellRules(rules, ("Bash(npm publish:*)",)))
    commands = [
        "pytest --collect-only -q | tail", "npm", "npm ls", "make lint", "go vet ./...", "tox", "mypy src",
        "supervisor log x | tail", "supervisor status --json | jq .tasks",
        "supervisor diff a 2>&1 | sort | uniq -c",
    ]  # fmt: skip
    expect("allow", act, commands, scope)
    others = [
        "pytest-watch", "make lint fix", "npm publish", "pytest && make", "pytest MAIN", "git branch -D main",
        "find . -exec rm {} +", "supervisor log x | sh", "supervisor log x | uniq - out",
    ]  # fmt: skip
    expect(None, act, others, scope)
    expect("deny", act, ["pytest > log", "git commit -m x", "supervisor log x | tee log"], scope, "read-only")
    for everything in ("Bash", "Bash(*)", "Bash(:*)"):
        expect(None, run_with(claude_rules=ShellRules((everything, "Edit(*)"))), ["python3 a.py"], scope)


def test_only_one_plain_command_that_deletes_nothing_can_become_a_prefix(scope):
    def prefix(command):
        return as_prefix(PermissionRequest("Bash", {"command": command}, scope.worktree))

    assert [prefix(c) for c in ("psql -c 'select 1' ", "CI=1 ./run")] == ["psql -c 'select 1'", "CI=1 ./run"]
    assert not any(map(prefix, ["a && b", "a > b", "a $B", "rm -r build", "git reset --hard", "sh -c a", ""]))
