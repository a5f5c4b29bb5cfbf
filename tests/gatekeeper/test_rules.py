from dataclasses import replace

import pytest

from supervisor.gatekeeper.rules import Request, Scope, decide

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
    return decide(Request("Bash", {"command": fill(command, scope)}, cwd or scope.worktree), scope)


def edit(path, scope):
    return decide(Request("Edit", {"file_path": fill(path, scope)}, scope.worktree), scope)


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
        'git commit -m "$X"', "git commit -m x > log", "git commit -F - <<EOF\nx\nEOF",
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
    assert decide(Request("WebFetch", {"url": "https://example.invalid"}, scope.worktree), scope) is None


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
    expect("ask", run, unsure, scope)


def test_plans_questions_and_unreadable_requests_are_the_humans(scope):
    calls = [("ExitPlanMode", {"plan": "x"}), ("AskUserQuestion", {}), ("Bash", {}), ("Bash", {"command": 3})]
    calls += [("Write", {"file_path": "a\0b"}), ("NotebookEdit", {"notebook_path": "\ud800"})]
    assert {decide(Request(*call, scope.worktree), scope).decision for call in calls} == {"ask"}


def test_another_case_gets_round_no_denial(scope):
    expect("deny", edit, [".Claude/Settings.JSON", str(scope.others[0]).upper() + "/a.py"], scope)
