import pytest
from cryptography.hazmat.primitives import serialization as pem

from ledger import Key, Unreadable, Unverified
from ledger.log.canonical import b64, unb64
from ledger.log.keys import box_key, is_signed, public_key
from tests.support import seeded_key

KEY = seeded_key(0)
P, ORDER = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P)


def add(a, b):
    (x1, y1), (x2, y2) = a, b
    t = D * x1 * x2 * y1 * y2 % P
    return (x1 * y2 + x2 * y1) * pow(1 + t, -1, P) % P, (y1 * y2 + x1 * x2) * pow(1 - t, -1, P) % P


def times(n, point):
    total = (0, 1)
    for bit in f"{n:b}":
        total = add(add(total, total), point) if bit == "1" else add(total, total)
    return total


@pytest.fixture(scope="module")
def small_order():
    """The y of all eight points of small order, worked out from the curve's equation."""
    for y in range(2, 50):
        square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
        if (x := pow(square, (P + 3) // 8, P)) ** 2 % P == square:
            torsion = times(ORDER, (x, y))
            if len(points := {times(n, torsion) for n in range(8)}) == 8:
                return {y for _, y in points}
    raise AssertionError("no point of order 8")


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
