import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from supervisor.redaction import redact, without_model_keys
from supervisor.text import one_line, printable, tail, visible

# All made up, and put together here so that no scanner takes this file for a leak.
BODY = "Zq7xK2mVb9Lw4RtY8nHc3JdF6gPs1AeU5oXi0BkM"
PREFIXES = (
    "sk-ant-api03- sk-ant-oat01- sk-proj- sk- ghp_ gho_ github_pat_11A_ glpat- npm_ hf_ pypi-AgE xoxb-1234- "
    "AIza ya29. sk_live_ sk_test_ whsec_"
)
JWT = f"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{BODY}"
TOKENS = [*(prefix + BODY for prefix in PREFIXES.split()), "AKIA" + BODY[:16].upper(), JWT]
BEGIN, END = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))


@pytest.mark.parametrize("around", ["{}", "use '{}'.", "-{}", "${{K:-{}}}", r"a\n{}", "\x1b[32m{}", "k%3D{}"])
def test_a_token_is_redacted_wherever_it_stands(around):
    assert {redact(around.format(token + " ")) for token in TOKENS} == {around.format("[redacted] ")}


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        ("export DB_PASSWORD={} && make", "correcthorse"),
        ("PGPASSWORD='{}' psql", "p@ss!w0rd#"),
        ("STRIPE_KEY={}", BODY),
        ("aws_secret_access_key = {}", f"{BODY}/+x"),
        ('{{"apiKey": "{}", "n": 1}}', BODY),
        (r"{{\"client_secret\": \"{}\"}}", BODY),
        ("password: {}", "hunter2hunter2"),
        ("curl -H 'Authorization: Bearer {}' localhost", BODY),
        ("Authorization: Basic {}", "dXNlcjpwYXNz"),
        ("X-Api-Key: {}", BODY),
        ("login --token {} --quiet", BODY),
        ("/?access_token={}&page=2", BODY),
        ("postgres://app:{}@db/app", "s3cret"),
        ("redis://:{}@cache", "s3cret"),
        ("a {} b", f"{BEGIN}\n{BODY}\nab==\n{END}"),
        ("a {} b", f"{BEGIN}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A\n\n{BODY}\n{END}"),
        ("a {} b", json.dumps(f"{BEGIN}\n{BODY}\n{END}")[1:-1]),
        ("{} was cut off", f"{BEGIN}\n{BODY}\n{BODY}"),
    ],
)
def test_a_labelled_secret_goes_and_its_surroundings_stay(around, secret):
    assert redact(around.format(secret)) == around.format("[redacted]")
    assert redact(around.format("[redacted]")) == around.format("[redacted]")


@pytest.mark.parametrize(
    "text",
    [
        "The token: something that the Bearer authentication scheme sends.",
        "Write sk-learn-compatible-estimators for the task-management-dashboard-2024 branch.",
        "token = self.next_token; password = request.form['password']; secret = sha256_digest",
        "token = base64.b64encode(raw)",
        "API_KEY=os.environ['API_KEY'] TOKEN=$GITHUB_TOKEN SECRET=${SECRET_FROM_CI}",
        "SORT_KEY=created_at max_tokens=100000000 password: Optional[str]",
        "if token == expected_value_1: npm_config_registry_and_other_settings_here",
        "git@example.com:a/b.git http://localhost:8080/a@b postgres://app:$PASSWORD@db",
        f"The file starts with {BEGIN} and has no passphrase.",
        "commit 3e70851f1faf8558e8b23b44b1a8e629d79aaffa, id 123e4567-e89b-12d3-a456-426614174000",
    ],
)
def test_prose_and_code_stay(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    "piece",
    ["eyJ-", "eyJaaaaaaaa-", "1meyJ", "sk-", "://a:", "token ", "token=", "Bearer ", BEGIN, BEGIN + " ", "-"],
)
def test_a_megabyte_of_near_misses_is_read_to_its_end(piece):
    # A pattern that is quadratic would run into the suite's timeout.
    assert redact(piece * (1_000_000 // len(piece)) + f" ({TOKENS[0]})").endswith(" ([redacted])")


@pytest.mark.parametrize("start", ["\x1b[", "\x1b]", "\x1b"])
def test_a_megabyte_of_unfinished_escapes_is_read_to_its_end(start):
    for text in (start * 500_000, start + "1" * 500_000 + " " * 500_000):
        assert "\x1b" not in printable(text) and printable(text + "\né").endswith("\né")


def test_escapes_go_whole_or_are_spelled_out():
    text = "a\x1b[2Jb\x1b]52;c;eA==\x07c\r\x9b\u202e\udcff\t修\n"
    assert printable(text) == "abc\t修\n"
    assert visible(text) == r"a\x1b[2Jb\x1b]52;c;eA==\x07c\r\x9b\u202e\udcff" + "\t修\n"


@given(st.text("\x1b[]P\\0;m\x07\x08\r\n\x9b\u202e a"))
def test_no_control_character_is_left(text):
    assert all(safe(text).replace("\n", "").isprintable() for safe in (printable, visible, one_line, tail))


def test_neither_a_cut_nor_an_escape_leaves_part_of_a_key():
    assert one_line(f"use ghp_{BODY} now", 20) == "use [redacted] now"
    assert tail(f"ghp_{BODY} end", characters=30) == "[redacted] end"
    assert one_line(f"ghp_\x1b[0m{BODY}") == "[redacted]"


def test_only_a_model_providers_key_is_taken_out_of_text_that_is_handed_on():
    for key in (f"sk-ant-api03-{BODY}", f"sk-ant-oat01-{BODY}", "sk-proj-" + "a1_" * 40, "AIza" + "b2" * 18):
        assert without_model_keys(f"KEY={key}.") == "KEY=[redacted]."
    harmless = "sk-1234-rewrite-the-whole-login-form sk-ant-colony sk-admin-page-2 NEXT_TOKEN=/some/folder"
    assert without_model_keys(harmless) == harmless


def test_zero_width_characters_are_spelled_out_unless_they_join_an_emoji():
    assert visible("a\u200bb\u200dc\U000e0041") == r"a\u200bb\u200dc\U000e0041"
    assert visible("👩\u200d💻") == "👩\u200d💻"
