import io
import json
import os
import sys
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from supervisor.config.keys import SETTING_KEYS, TASK_KEYS
from supervisor.config.names import valid_branch
from supervisor.config.taskfile import MAX_FILE_BYTES, make_spec, read_taskfile
from supervisor.errors import SupervisorError
from supervisor.model import Settings, Spec
from tests.config.reading import errors, names, only, read, tasks
from tests.sandbox import ROOT

INPUTS = ROOT / "tests/inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_bytes())


@pytest.mark.parametrize("name", [name for name in EXPECTED if "tasks" in EXPECTED[name]])
def test_good_inputs(name):
    with (INPUTS / name).open("rb") as stream:
        file = read_taskfile(stream, name, INPUTS)
    for spec, expected in zip(file.specs, EXPECTED[name]["tasks"], strict=True):
        assert expected.items() <= json.loads(json.dumps(asdict(spec))).items()
    assert len({valid_branch(spec.branch) for spec in file.specs}) == len(file.specs)
    assert file.warnings == ()


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" in EXPECTED[name]])
def test_bad_inputs(name):
    with (INPUTS / name).open("rb") as stream, pytest.raises(SupervisorError) as caught:
        read_taskfile(stream, name, INPUTS)
    assert [word for word in EXPECTED[name]["error"] if word not in caught.value.message] == []


@pytest.mark.parametrize("text", ["", "\ufeff", "# [task]\n# - a\n", "[defaults]\n[supervisor]\n"])
def test_no_tasks_is_no_error(text):
    file = read(text)
    assert (file.specs, file.settings, file.warnings) == ((), Settings(), ())


def test_a_prompt_is_enough():
    assert only("[task]\nprompt = Do it\nmodel =\nbranch =  # later") == Spec("do-it", "do-it", "Do it")


def test_settings_and_runtimes():
    file = read("[supervisor]\nMax-Parallel: 3\nmax depth = 0\n[runtime Mine]\ncommand = run '{model}' # x")
    assert file.settings == Settings(max_parallel=3, max_depth=0)
    assert file.runtimes == {"mine": {"command": "run '{model}' # x"}}


def test_defaults_apply_wherever_they_stand():
    file = read(
        tasks("a\nmodel =", "b\nmodel = opus\ncheck = none") + "[defaults]\nmodel = haiku\ncheck = make"
    )
    assert [(spec.model, spec.check) for spec in file.specs] == [("haiku", "make"), ("opus", None)]
    assert file.defaults == {"model": "haiku", "check": "make"}


def test_plans_need_approval_unless_told_otherwise():
    file = read("[defaults]\nmode = plan\n" + tasks("a", "b\napprove = no", "c\nmode = normal"))
    assert [spec.approve for spec in file.specs] == [True, False, False]


def test_the_model_flag_is_for_claude_tasks_without_one():
    file = read(tasks("a", "b\nmodel = opus", "c\nruntime = codex\neffort = minimal"), model="haiku")
    assert [spec.model for spec in file.specs] == ["haiku", "opus", None]
    assert "--model" in errors("", model="$(id)")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[task]\nprompt = a\nprompt_file = b", ":3: There is both"),
        ("[task]\nprompt = a\nmax_parallel = 2", ":3: `max_parallel` does not belong in `[task]`"),
        ("[supervisor]\nmodel = opus", "Move it to `[task]` or `[defaults]`"),
        ("[defaults]\nbranch = a", ":2: Tasks cannot share"),
        ("[defaults]\neffort = huge\n" + tasks(*range(300)), ":2: `effort` cannot be `huge`"),
        ("[runtime a b]\ncommand = x", "cannot be named"),
        ("[runtime a]\ncommand = x\n[runtime A]\ncommand = y", ":3: There is already a runtime"),
    ],
    ids=lambda text: text[:40],
)
def test_errors(text, words):
    message = errors(text)
    assert words in message and "\n" not in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[task]\nprompt = b\nprompt = a", ":3: `prompt` replaces the one on line 2"),
        ("[task]\nprompt = a\nowner = me", ":3: Unknown key `owner` is ignored"),
        ("[task]\nprompt = a\n[task]\nprompt =", ":3: This task is empty"),
        ("[task]\nprompt = a\n[task later]", ":3: Task `later` is empty"),
        ("[task]\nprompt = a\n[runtime x]", ":3: Runtime `x` is empty"),
        ("[task]\nprompt = a\nfiles = b c", ":3: `b c` is read as one path"),
        ("[task]\nprompt = a\nneeds = old", ":3: `needs` lists files"),
    ],
)
def test_warnings(text, words):
    file = read(text, stored=[Spec("old", "old")])
    (warning,) = file.warnings
    assert words in warning and [spec.name for spec in file.specs] == ["a"]


def test_errors_come_together_in_the_order_of_the_file():
    message = errors(tasks("a\nafter = z", "b\nmode = x\nstray") + "[supervisor]\nstagger = soon")
    assert [line.split(":")[1] for line in message.split("\n")] == ["3", "6", "7", "9"]


@pytest.mark.parametrize(
    ("count", "last"), [(25, "... and 5 more errors."), (5000, "... and many more errors.")]
)
def test_the_list_of_errors_is_capped(count, last):
    assert errors("stray\n" * count).split("\n")[20:] == [last]


def test_a_pasted_key_is_not_echoed():
    assert "made-up" not in errors("[task]\nprompt = a\nsk-ant-api03-made-up-key")


def test_prompt_file(tmp_path):
    (tmp_path / "my job.md").write_bytes("\ufeff# Job\r\n  it  # all\n".encode())
    assert only('[task]\nprompt_file = "my job.md"', folder=tmp_path).prompt == "# Job\r\n  it  # all\n"
    file = read("[defaults]\nprompt_file = my job.md\n[task a]\n" + tasks("own"), folder=tmp_path)
    assert [spec.prompt[:5] for spec in file.specs] == ["# Job", "own"]


@pytest.mark.parametrize(
    ("name", "words"),
    {
        "gone": "No such",
        ".": "ordinary",
        "pipe": "ordinary",
        "latin": "UTF-8",
        "blank": "empty",
        "big": "500 KB",
    }.items(),
)
def test_bad_prompt_files(tmp_path, name, words):
    os.mkfifo(tmp_path / "pipe")
    for file, content in {"latin": b"caf\xe9", "blank": b"\n", "big": b"x" * 512_001}.items():
        (tmp_path / file).write_bytes(content)
    message = errors(f"[task]\nprompt_file = {name}", folder=tmp_path)
    assert message.startswith("tasks.conf:2: ") and words in message and "\n" not in message


def test_limits(tmp_path):
    assert len(set(names("- same\n" * 2000))) == 2000
    assert "2,000" in errors("- same\n" * 2001) and "2,000" in errors(tasks(*range(2001)))
    assert len(only(tasks("é" * 256_000)).prompt) == 256_000
    assert "500 KB" in errors(tasks("é" * 256_001))
    stream = io.BytesIO(b"#" * 2 * MAX_FILE_BYTES)
    with pytest.raises(SupervisorError, match="5 MB"):
        read_taskfile(stream, "big", tmp_path)
    assert stream.tell() == MAX_FILE_BYTES + 1


PIECES = [
    *'\n\n\n\r \t=:#;,[]"“-/.$0é\x1b\u2028',
    "[task]",
    "[defaults]",
    "[runtime a]",
    "- ",
    "a",
    "plan",
    "none",
]
KEY_LINES = [f"\n{key} = " for key in (*TASK_KEYS, *SETTING_KEYS)]


@given(
    st.sampled_from(["", "- a ", tasks("a")]), st.lists(st.sampled_from(PIECES) | st.sampled_from(KEY_LINES))
)
def test_any_file_gives_valid_tasks_or_a_clean_error(start, pieces):
    try:
        file = read(start + "".join(pieces))
    except SupervisorError as error:
        assert all(line.isprintable() for line in error.message.split("\n"))
    else:
        assert all(spec.name.isprintable() and valid_branch(spec.branch) for spec in file.specs)
        assert json.dumps(file.defaults, allow_nan=False)


@given(st.text(st.characters(exclude_characters="\0")).filter(str.strip))
def test_make_spec_takes_the_prompt_as_it_is(prompt):
    spec = make_spec({"prompt": prompt}, INPUTS)
    assert spec.prompt == prompt and spec.name == valid_branch(spec.branch)


def test_make_spec_reads_as_the_file_does():
    defaults = "[defaults]\nfiles = a, b\nafter = OLD\nbudget = 2\n"
    stored = [Spec("old", "old")]
    file = read(defaults + tasks("x\nmode = Plan\nreview = yes"), stored=stored)
    values = {"prompt": "x", "mode": " Plan", "review": "yes", "model": ""}
    saved = json.loads(json.dumps(file.defaults))
    assert make_spec(values, INPUTS, defaults=saved, stored=stored) == file.specs[0]


def test_make_spec_never_reuses_a_derived_name():
    stored = []
    for _ in range(3):
        stored.append(make_spec({"prompt": "a"}, INPUTS, stored=stored))
    assert [spec.name for spec in stored] == names(tasks("a", "a", "a"))


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"name": "OLD"}, "^There is already a task named `old`"),
        ({"name": "new", "branch": "f/old"}, "already has the branch"),
        ({"prompt": " \n"}, "no prompt"),
        ({"prompt": "a\0"}, "NUL"),
        ({"branch": "a\udcff"}, "invisible"),
        ({"model": "$(id)"}, "shell syntax"),
        ({"after": "gone"}, "no such task"),
        ({"after": "old", "parent": "old"}, "cycle"),
        ({"colour": "red"}, "Unknown task key"),
    ],
)
def test_make_spec_refusals(values, words):
    with pytest.raises(SupervisorError, match=words):
        make_spec({"prompt": "a"} | values, INPUTS, stored=[Spec("old", "f/old")])


def test_the_import_is_light(box):
    code = "import sys, supervisor.config.taskfile; print(*sys.modules)"
    modules = box.run(sys.executable, "-c", code, cwd=ROOT).stdout.split()
    assert not {"subprocess", "click", "rich", "httpx", "sqlite3"} & set(modules)


@pytest.mark.parametrize(
    ("command", "warned"),
    [
        ('"pytest -q"', "quotes"),
        ("pytest\u00a0-q", r"\xa0"),
        ("grep “a b” c", "“"),
        ("pytest \u2013q", "\u2013"),
        ('"./my check.sh"', None),
        ("grep '“a”' c", None),
        ('"a" && "b c"', None),
    ],
)
def test_a_command_that_was_mangled_on_its_way_stays_as_it_is_with_a_warning(command, warned):
    file = read(tasks(f"a\ncheck = {command}"))
    assert file.specs[0].check == command
    assert [warned in warning for warning in file.warnings] == ([True] if warned else [])


def test_a_full_stop_is_no_part_of_a_model():
    assert "`model` cannot be `sonnet.`" in errors(tasks("a\nmodel = sonnet."))


@pytest.mark.parametrize("block", ["[task]\nprompt = Go.", "[defaults]", "[supervisor]"])
def test_env_outside_a_runtime_block_is_an_error(tmp_path, block):
    with pytest.raises(SupervisorError, match="`env`"):
        read_taskfile(io.BytesIO(f"{block}\nenv = TOKEN\n".encode()), "tasks.conf", tmp_path)
