import os

import pytest

from supervisor.config import envfile
from supervisor.errors import SupervisorError


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "MODE=pro\n"),
        ("A=1", "A=1\nMODE=pro\n"),
        ("\ufeffA=1\r\n# note\r\n", "\ufeffA=1\r\n# note\r\nMODE=pro\r\n"),
        ("\ufeffMODE=api\r\nA=1\r\n", "\ufeffMODE=pro\r\nA=1\r\n"),
        ("\nexport MODE='api'  # mine\nnot a setting\n", "\nexport MODE=pro  # mine\nnot a setting\n"),
        ("MODE= # empty\n", "MODE=pro # empty\n"),
        ("MODE=two words\nMODE=#x\nMODE\n", "MODE=pro\nMODE=pro\nMODE=pro\n"),
        ('A="x\nMODE=api\n"\n# MODE=api\n', 'A="x\nMODE=api\n"\n# MODE=api\nMODE=pro\n'),
    ],
)
def test_only_our_value_changes(box, before, after):
    box.write({".env": before})
    envfile.write(box.repo, {"MODE": "pro"}, secret=False)
    assert (box.repo / ".env").read_bytes() == after.encode()
    assert envfile.read(box.repo)["MODE"] == "pro"


def test_an_odd_value_reads_back_unexpanded(box):
    envfile.write(box.repo, {"KEY": "a'b\\${HOME}#c"}, secret=True)
    assert envfile.read(box.repo) == {"KEY": "a'b\\${HOME}#c"}


def test_only_a_secret_changes_the_mode_and_a_link_stays_one(box):
    target = box.folder / "shared.env"
    target.write_text("A=1\n")
    target.chmod(0o644)
    (box.repo / ".env").symlink_to(target)
    envfile.write(box.repo, {"MODE": "api"}, secret=False)
    assert target.stat().st_mode & 0o777 == 0o644
    envfile.write(box.repo, {"KEY": "k"}, secret=True)
    assert target.stat().st_mode & 0o777 == 0o600
    assert (box.repo / ".env").is_symlink()
    assert target.read_text() == "A=1\nMODE=api\nKEY=k\n"


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_a_folder_or_a_pipe_is_neither_read_nor_written(box, make):
    make(box.repo / ".env")
    assert envfile.read(box.repo) == {}
    assert envfile.obstacle(box.repo) == ".env is not an ordinary file"


def test_a_link_to_a_tracked_file_is_not_written(box):
    box.commit({"config/dev.env": "A=1\n"})
    (box.repo / ".env").symlink_to("config/dev.env")
    assert "tracked" in envfile.obstacle(box.repo)


def test_another_encoding_is_a_clear_error(box):
    box.write({".env": "A=1\n".encode("utf-16")})
    with pytest.raises(SupervisorError, match="not UTF-8"):
        envfile.read(box.repo)


@pytest.mark.parametrize(
    "text",
    [
        "A=1\nANTHROPIC_API_KEY: k",
        "\nset ANTHROPIC_API_KEY=k",
        'A="x\nANTHROPIC_API_KEY=k\nB="y"',
        "\nANTHROPIC_API_KEY='k",
    ],
)
def test_a_key_that_cannot_be_read_is_not_passed_over(box, text):
    box.write({".env": text})
    with pytest.raises(SupervisorError, match=r"\.env:2: ANTHROPIC_API_KEY cannot be read"):
        envfile.read(box.repo)
    box.write({".env": "not a setting\n# ANTHROPIC_API_KEY: k\nA=1"})
    assert envfile.read(box.repo) == {"A": "1"}
