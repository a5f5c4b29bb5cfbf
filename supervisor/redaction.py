"""Finds keys, tokens and passwords in a text, and takes them out.

`redact` guesses, and also hits branch names and paths. So it is only for records, such as logs and
notifications, and never for text that a person or an agent will act on.
"""

import re

# An agent chooses the text that these patterns scan, so none may take quadratic time: each either consumes
# what it scans or gives up within a fixed distance.
# A group is made atomic with `(?>...)`, as early releases of Python 3.11 match `(...)*+` wrongly.
# Besides at a word boundary, a token can start after a colour code, a `\n` in JSON or a `%3D` in a URL.
_WORD_START = r"(?:\b|(?<=[\d\[]m|\\[nrt])|(?<=%3D|%20))"
# Keys and tokens that their prefix gives away.
_TOKENS = (
    rf"(?=[AGSeghnprswxy]){_WORD_START}"
    r"(?:sk-ant-[\w-]{4,}|sk-(?=[a-z_-]{0,40}[A-Z\d])[\w-]{20,}|gh[pousr]_\w{20,}|github_pat_\w{20,}"
    r"|glpat-[\w-]{20,}|(?:npm|hf|gsk|whsec)_[A-Za-z\d]{30,}|pypi-AgE[\w-]{30,}"
    r"|x(?:ox[abeprs]|app)-[\w-]{10,}|(?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{30,}"
    r"|GOCSPX-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|SG\.[\w-]{22}\.[\w-]{30,}"
    r"|eyJ(?>(?:(?!meyJ)[A-Za-z\d]){8,})\.[\w-]{8,}+\.[\w-]{8,})"
)
_LONG_WORD = r"\S{11}"  # every match of `_TOKENS` has one
# The API keys of Anthropic, OpenAI, OpenRouter and Google, in forms that no name or path has.
_MODEL_KEYS = (
    rf"(?=[As]){_WORD_START}"
    r"(?:sk-ant-[a-z]{3,5}\d\d-[\w-]{20,}|sk-(?:proj|svcacct|admin)-[\w-]{80,}"
    r"|sk-(?:or-v1-)?[A-Za-z\d]{32,}|AIza[\w-]{35,})"
)
# A PEM private key up to its END line or, if that line was cut off, as far as it looks like base64.
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?>(?:[\w+/=\s\\:,.\"']|-(?!----END|----BEGIN))*)-----END [A-Z ]{0,40}-----"
    r"|(?>(?:(?>(?:\s|\\[nr]){0,20})[A-Za-z\d+/=]{16,}+)+))"
)
_URL_PASSWORD = r"(://[^\s:/@]{0,100}+:)(?!\$)[^\s/@]{1,200}+(?=@)"
# A value after a label such as `TOKEN=`, `"password": ` or `Bearer `.
_LABELLED = (
    r"(?=[ABKPSTabpst])(?P<label>"
    r"(?P<sure>(?:API_?KEY|(?:ACCESS|SECRET|PRIVATE)_KEY|TOKEN|SECRET|PASSWORD)=|(?i:authorization: basic ))"
    r"|(?i:(?:api|access|secret|private)[_-]?key|token|secret|passw(?:or)?d)\\?[\"']? {0,20}[:=] {0,20}"
    r"|(?<=_)KEY=|(?<=--)(?:api-key|token|password) |\b(?i:bearer) )"
    r"(?>(?P<quote>\\?[\"'])?)(?P<value>(?![$=])[^\s\"'`,;&|()\[\]{}<>\\\x1b]{8,}+)(?P<call>[(\[])?"
)
_PART_OF_LABEL = r"(?i)key|token|secret|passw|basic|bearer"  # every match of `_LABELLED` has one
# A name in code, such as `self.token` or `sha256_digest`.
_IDENTIFIER = r"(?=.*[._])[A-Za-z_.]++\d{0,3}+[A-Za-z_.]*+"


def redact(text: str) -> str:
    """Replace anything that looks like a key, a token or a password with `[redacted]`."""
    if "-----BEGIN " in text:
        text = re.sub(_PRIVATE_KEY, "[redacted]", text)
    if "://" in text:
        text = re.sub(_URL_PASSWORD, r"\1[redacted]", text)
    # These two patterns are slow to compile, and the short texts of a launch need neither.
    if re.search(_LONG_WORD, text):
        text = re.sub(_TOKENS, "[redacted]", text)
    if re.search(_PART_OF_LABEL, text):
        text = re.sub(_LABELLED, _redact_labelled_value, text)
    return text


def without_model_keys(text: str) -> str:
    """Replace the API keys of model providers, and nothing else, with `[redacted]`.

    This is for text that is stored to be read again, such as a task's result.
    """
    return re.sub(_MODEL_KEYS, "[redacted]", text)


def find_tokens(text: str) -> list[str]:
    """Return the keys and tokens in a text that their prefix gives away."""
    return re.findall(_TOKENS, text)


def has_private_key(text: str) -> bool:
    """Whether a text has a PEM private key, and not merely the lines that would surround one."""
    return "-----BEGIN " in text and any(len(key) > 120 for key in re.findall(_PRIVATE_KEY, text))


def _redact_labelled_value(found: re.Match[str]) -> str:
    """Return a match of `_LABELLED` with its value redacted, or unchanged if the value looks like code.

    After a label such as `TOKEN=`, the value is taken for a secret. After one such as `token = `, code is
    far more common, so the value must also contain a digit, and must not be an unquoted identifier.
    """
    value = found["value"]
    quote = found["quote"] or ""
    is_call_or_index = found["call"] and re.fullmatch(r"[\w.]+", value) and not quote
    if is_call_or_index:
        return found[0]
    if found["sure"] or (re.search(r"\d", value) and (quote or not re.fullmatch(_IDENTIFIER, value))):
        return f"{found['label']}{quote}[redacted]{found['call'] or ''}"
    return found[0]
