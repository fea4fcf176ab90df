import pytest
from cryptography.hazmat.primitives import serialization as pem

from ledger import Key, Unreadable, Unverified
from ledger.log.canonical import b64, unb64
from ledger.log.keys import box_key, is_signed, public_key
from tests.support import seeded_key
from tests.support.signatures import ORDER, P, of_order_8, times

KEY = seeded_key(0)


@pytest.fixture(scope="module")
def small_order():
    """The y of all eight points of small order, worked out from the curve's equation."""
    point = of_order_8()
    return {times(n, point)[1] for n in range(8)}


def spellings(numbers):
    """Reduced or not, with either top bit."""
    fitting = [n + extra for n in numbers for extra in (0, P) if n + extra < 2**255]
    return [b64((n | top).to_bytes(32, "little")) for n in fitting for top in (0, 2**255)]


def code_of(kind, function, *args):
    with pytest.raises(kind) as caught:
        function(*args)
    return caught.value.code


def test_no_signing_key_of_small_order_in_any_spelling(small_order):
    codes = [code_of(Unverified, public_key, text) for text in spellings(small_order)]
    assert codes == ["weak-key"] * 14
    assert code_of(Unverified, public_key, b64((P + 3).to_bytes(32, "little"))) == "weak-key"


def test_no_envelope_key_of_small_order_in_any_spelling(small_order):
    on_curve = {(1 + y) * pow(1 - y, -1, P) % P for y in small_order - {1}}
    codes = [code_of(Unverified, box_key, text) for text in spellings({*on_curve, P - 1})]
    assert codes == ["weak-key"] * 14


def test_a_signature_holds_for_one_key_message_and_spelling():
    signature = KEY.sign(b"a")
    raw = unb64(signature)
    unreduced = raw[:32] + (int.from_bytes(raw[32:], "little") + ORDER).to_bytes(32, "little")
    assert is_signed(KEY.public, b"a", signature)
    assert not is_signed(KEY.public, b"b", signature)
    assert not is_signed(seeded_key(1).public, b"a", signature)
    for other in (b64(unreduced), signature.rstrip("="), b64(raw[:63]), ""):
        assert not is_signed(KEY.public, b"a", other)


def test_key_files():
    assert Key.from_pem(KEY.to_pem()).public == KEY.public
    locked = KEY.to_pem("geheim ü")
    assert Key.from_pem(locked, "geheim ü").box_public == KEY.box_public
    assert code_of(Unreadable, Key.from_pem, locked) == "passphrase-needed"
    assert code_of(Unreadable, Key.from_pem, locked, "wrong") == "wrong-passphrase"
    x25519 = KEY.box.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    for other in (b"", KEY.to_pem()[:60], x25519):
        assert code_of(Unreadable, Key.from_pem, other) == "bad-key"
