import json

import pytest

from supervisor.config.hook_settings import hooks_of, with_hooks
from supervisor.errors import SupervisorError

OURS = {"type": "command", "command": "ours"}
THEIRS = {"type": "command", "command": "theirs"}
ADD = {"Stop": [{"hooks": [OURS]}]}


def text_of(**events):
    return json.dumps({"hooks": events})


def test_a_missing_file_gets_the_hooks_once():
    text = with_hooks(None, "s.json", ADD)
    assert json.loads(text) == {"hooks": ADD}
    assert with_hooks(text, "s.json", ADD) is None
    assert with_hooks(None, "s.json", {"Stop": []}) is None


@pytest.mark.parametrize("encode", [str, str.encode])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_all_other_settings_stay(encode, bom):
    settings = {"env": {"A": "é\udc80"}, "hooks": {"enabled": True, "Stop": [{"hooks": [THEIRS]}, 1]}}
    text = with_hooks(encode(bom + json.dumps(settings)), "s.json", ADD, remove=lambda event, hook: False)
    settings["hooks"]["Stop"] += ADD["Stop"]
    assert json.loads(text.encode()) == settings and "é" in text


def test_a_hook_is_known_by_its_command():
    text = text_of(Stop=[{"matcher": "", "hooks": [THEIRS, OURS | {"timeout": 5}]}])
    assert with_hooks(text, "s.json", ADD) is None


def test_removal_drops_only_the_groups_that_it_empties():
    groups = [{"hooks": []}, {"hooks": [OURS, OURS]}, {"hooks": [OURS, THEIRS]}]
    text = text_of(Stop=groups, Start=groups)
    text = with_hooks(text, "s.json", {}, remove=lambda event, hook: (event, hook) == ("Stop", OURS))
    assert json.loads(text)["hooks"] == {"Stop": [{"hooks": []}, {"hooks": [THEIRS]}], "Start": groups}


def test_removing_a_hook_and_adding_it_back_is_no_change():
    assert with_hooks(text_of(**ADD), "s.json", ADD, remove=lambda event, hook: True) is None


@pytest.mark.parametrize("text", ["", "{", "// note\n{}", b"\xff", "[]", '{"hooks": 1}', text_of(Stop={})])
def test_other_shapes_are_refused(text):
    with pytest.raises(SupervisorError, match=r"^s\.json ") as caught:
        with_hooks(text, "s.json", ADD)
    assert caught.value.hint


def test_the_reader_skips_what_is_malformed():
    settings = {"hooks": {"Stop": [1, {}, {"hooks": [OURS, 2]}, {"hooks": [THEIRS]}], "Start": 3}}
    assert hooks_of(settings, "Stop") == [OURS, THEIRS]
    assert hooks_of(settings, "Start") == hooks_of({"hooks": 1}, "Stop") == hooks_of({}, "Stop") == []
