import pytest

from supervisor.runtimes.claude_requests import describe, in_full

CHANGE = {"old_string": "keep\nold", "new_string": "keep\nnew\n"}
DIFF = "  keep\n- old\n+ new\n+ "
OPTIONS = [{"label": "A", "description": "Drops the table"}, {"label": "B"}]


@pytest.mark.parametrize(
    ("tool", "arguments", "gist", "details"),
    [
        ("Bash", {"command": "a\n\nb"}, "a\n\nb", ""),
        ("Bash", {"command": "a", "run_in_background": True}, "a", "run_in_background: true"),
        ("Bash", {"command": "a", "dangerouslyDisableSandbox": True}, "OUTSIDE THE SANDBOX: a",
         "dangerouslyDisableSandbox: true"),
        ("Edit", {"file_path": "f", "replace_all": False} | CHANGE, "Edit f", DIFF),
        ("Edit", {"file_path": "f", "replace_all": True} | CHANGE, "Edit f",
         f"Replaces EVERY occurrence:\n{DIFF}"),
        ("Edit", {"file_path": "f", "old_string": 1, "patch": "a\nb"}, "Edit f",
         'old_string: 1\npatch: "a\\nb"'),
        ("MultiEdit", {"file_path": "f", "edits": [CHANGE, {"old_string": "x", "new_string": ""}]},
         "MultiEdit f", f"Change 1 of 2:\n{DIFF}\nChange 2 of 2:\n- x"),
        ("Write", {"file_path": "f", "content": "a\n\nb\n"}, "Write f",
         "The whole file becomes:\n+ a\n+ \n+ b"),
        ("NotebookEdit", {"notebook_path": "n", "cell_id": "3", "new_source": "x"}, "NotebookEdit n",
         "cell_id: \"3\"\nThe cell's source:\n+ x"),
        ("mcp__web__post", {"url": "u", "content": "c", "edits": [1]}, "mcp__web__post u",
         'content: "c"\nedits: [1]'),
        ("mcp__db__run", {"sql": "DROP é"}, 'mcp__db__run {"sql": "DROP é"}', ""),
        ("ExitPlanMode", {"plan": "Do it."}, "Do it.", ""),
        ("AskUserQuestion", {"questions": [{"question": "Which?", "options": OPTIONS}]}, "Which? (A / B)",
         "A: Drops the table"),
    ],
)  # fmt: skip
def test_the_log_gets_the_gist_and_the_human_everything(tool, arguments, gist, details):
    assert describe(tool, arguments) == gist
    assert in_full(tool, arguments) == (f"{gist}\n\n{details}" if details else gist)
