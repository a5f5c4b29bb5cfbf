"""Which forge a remote's URL belongs to. None of this uses the network."""

import pytest

from supervisor.errors import SupervisorError
from supervisor.forges import recognition
from supervisor.forges.github import GitHub
from supervisor.forges.gitlab import GitLab


@pytest.mark.parametrize(
    ("url", "repository"),
    [
        ("https://github.com/acme/shop", "acme/shop"),
        ("https://me:p@ss@github.com/acme/shop.git/", "acme/shop"),
        ("git@github.com:acme/shop.js.git", "acme/shop.js"),
        ("ssh://git@code.test:2222/group/team/shop.git", "group/team/shop"),
        ("/srv/git/shop.git", None),
        ("../shop", None),
        ("file:///srv/git/shop.git", None),
    ],
)
def test_the_repository_in_a_url(url, repository):
    assert recognition.repository_of(url) == repository


def test_a_fork_is_reached_in_the_same_way():
    assert recognition.url_beside("git@work:acme/shop.git", "me/shop") == "git@work:me/shop.git"


@pytest.fixture
def forge_at(box):
    for name in ("gh", "glab", "ssh"):
        box.program(name, "exit 1")
    return lambda url: recognition.forge_at(box.repo, url, box.env)


@pytest.mark.parametrize(
    ("url", "kind"),
    [
        ("https://github.com/acme/shop", GitHub),
        ("git@github-work:acme/shop.git", GitHub),
        ("https://code.test/acme/shop", GitHub),
        ("git@gitlab.com:acme/team/shop.git", GitLab),
        ("https://gitlab.acme.test/acme/shop", GitLab),
    ],
)
def test_the_forge_follows_from_the_host(forge_at, url, kind):
    assert isinstance(forge_at(url), kind)


def test_a_host_that_glab_is_set_up_for_is_gitlab_also_behind_an_ssh_alias(box, forge_at):
    box.write({".config/glab-cli/config.yml": "hosts:\n    code.test:\n        token: made-up\n"}, box.home)
    box.program("ssh", "echo hostname code.test")
    assert isinstance(forge_at("work:acme/shop.git"), GitLab)


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("https://bitbucket.org/acme/shop", "neither GitHub nor GitLab"),
        ("https://me:hunter2@code.test/a/b/c", "not a GitHub repository"),
        ("https://me:hunter2@code.test/", "not that of a repository"),
    ],
)
def test_a_remote_on_no_known_forge_is_refused_without_its_password(forge_at, url, words):
    with pytest.raises(SupervisorError, match=words) as raised:
        forge_at(url)
    assert "hunter2" not in raised.value.message + raised.value.hint
