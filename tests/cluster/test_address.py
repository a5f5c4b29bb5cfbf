"""Which addresses `cluster` takes. These tests only parse them."""

import pytest

from supervisor.config import values


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("127.0.0.1:8786", "tcp://127.0.0.1:8786"),
        ("TCP://localhost:8786/", "tcp://localhost:8786"),
        ("tcp://[::1]:8786", "tcp://[::1]:8786"),
        ("tls://ci.example.invalid:8786", "tls://ci.example.invalid:8786"),
    ],
)
def test_an_address_is_completed(written, address):
    assert values.cluster(written) == address


@pytest.mark.parametrize("host", ["192.0.2.1", "0.0.0.0", "127.0.0.1.example.invalid", "[2001:db8::1]"])
def test_beyond_loopback_it_needs_tls(host):
    with pytest.raises(ValueError, match="needs TLS"):
        values.cluster(f"tcp://{host}:8786")


@pytest.mark.parametrize("written", ["localhost", "http://localhost:8787", "localhost:99999", "yes"])
def test_anything_else_gets_an_example(written):
    with pytest.raises(ValueError, match="such as tcp://"):
        values.cluster(written)
