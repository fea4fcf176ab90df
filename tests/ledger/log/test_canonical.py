import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import Unverified
from ledger.log.canonical import b64, canonical, check_hash, parse, unb64

SAFE = 2**53 - 1
values = st.recursive(
    st.none() | st.booleans() | st.integers(-SAFE, SAFE) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(st.characters(codec="ascii")), inner),
    max_leaves=8,
)


def refused(function, *args):
    with pytest.raises(Unverified) as caught:
        function(*args)
    return caught.value.code == "malformed"


@given(values)
def test_every_spelling_has_one_canonical_form(value):
    # Within the restrictions, the standard library can write RFC 8785 too.
    expected = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    assert canonical(value) == canonical(parse(json.dumps(value, indent=1))) == expected


def test_escapes_and_key_order():
    value = {"b": '\b\t\n\f\r\x1f\x7f"\\/\u2028🂡', "B": -SAFE, "a": SAFE, "": []}
    assert canonical(value).decode() == (
        '{"":[],"B":-9007199254740991,"a":9007199254740991,'
        '"b":"\\b\\t\\n\\f\\r\\u001f\x7f\\"\\\\/\u2028🂡"}'
    )


@pytest.mark.parametrize(
    "text",
    [
        *(b"1.0", b"1e3", b"NaN", b"-Infinity", b"9007199254740992", b"-9007199254740992"),
        *(b'{"a":1,"a":1}', b'[{"a":1,"\\u0061":2}]', '{"é":1}'.encode()),
        *(b'"\\ud800"', b'"\xed\xa0\x80"', b'"\xff"', b'"\n"', b"", b"01", b"[1,]", b"1 2"),
        pytest.param(b"9" * 5000, id="long number"),
        pytest.param(b"[" * 25 + b"1" + b"]" * 25, id="one too deep"),
        pytest.param(b"[" * 100_000, id="far too deep"),
    ],
)
def test_what_the_restrictions_forbid(text):
    assert refused(lambda: canonical(parse(text)))


def test_the_deepest_nesting_allowed():
    text = b"[" * 24 + b"1" + b"]" * 24
    assert canonical(parse(text)) == text


@pytest.mark.parametrize("text", ["QR==", "QQ", "QQ=", "QQ==\n", " QQ==", "-_8=", "QQ==QQ==", "é"])
def test_bytes_have_one_spelling(text):
    assert unb64("QQ==") == b"A" and refused(unb64, text)


def test_a_hash_is_32_bytes_in_that_spelling():
    for last in range(256):
        assert check_hash(b64(bytes([last] * 32)))
    for text in (b64(bytes(31)), b64(bytes(33)), "A" * 42 + "B=", b64(bytes(32)) + "\n"):
        assert refused(check_hash, text) and refused(unb64, text, 32)
