"""Makes fixtures/signatures.json: `python -m tests.support.signatures`.

Signatures and checkpoints on which libraries may differ. Each case states its own verdict.
"""

import json
from hashlib import sha512
from itertools import count

from ledger.log.canonical import b64
from ledger.log.heads import sign_note
from tests.support import FIXTURES, seeded_key

PATH = FIXTURES / "signatures.json"
P, ORDER = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P)
NEUTRAL = (0, 1)


def add(a, b):
    (x1, y1), (x2, y2) = a, b
    t = D * x1 * x2 * y1 * y2 % P
    return (x1 * y2 + x2 * y1) * pow(1 + t, -1, P) % P, (y1 * y2 + x1 * x2) * pow(1 - t, -1, P) % P


def times(n, point):
    total = NEUTRAL
    for bit in f"{n:b}":
        total = add(add(total, total), point) if bit == "1" else add(total, total)
    return total


def point_at(y):
    """The point with this y and an even x, if there is one."""
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    for x in (root, root * pow(2, (P - 1) // 4, P) % P):
        if x * x % P == square:
            return P - x if x % 2 else x, y
    return None


def of_order_8():
    torsion = (times(ORDER, point) for point in map(point_at, count(2)) if point)
    return next(point for point in torsion if times(4, point) != NEUTRAL)


def spelled(point):
    return (point[1] | point[0] % 2 << 255).to_bytes(32, "little")


def signatures():
    base, eighth, secret = point_at(4 * pow(5, -1, P) % P), of_order_8(), 2**200 + 12345
    plain = times(secret, base)
    mixed = add(plain, eighth)

    def case(what, holds, key, nonce, r, fits=lambda k: True, more=0):
        """`fits` picks the message, by the hash that it gives."""
        for message in map(str, count()):
            k = int.from_bytes(sha512(r + spelled(key) + message.encode()).digest(), "little")
            if fits(k):
                break
        s = ((nonce + k * secret) % ORDER + more).to_bytes(32, "little")
        signed = {"key": b64(spelled(key)), "message": message, "signature": b64(r + s)}
        return {"what": what, "holds": holds, **signed}

    def cancelling(n):
        """The key's part of small order then cancels n times that point in R."""
        return lambda k: (k % ORDER + n) % 8 == 0 == (k + n) % 8

    r = times(7, base)
    yield case("an ordinary signature", True, plain, 7, spelled(r))
    yield case("S is not reduced", False, plain, 7, spelled(r), more=ORDER)
    yield case("R is the neutral point", False, plain, 0, spelled(NEUTRAL))
    yield case("R is that, not reduced", False, plain, 0, (P + 1).to_bytes(32, "little"))
    yield case("R is that, with a sign", False, plain, 0, (2**255 + 1).to_bytes(32, "little"))
    for n in range(1, 8):
        small = spelled(times(n, eighth))
        yield case(f"R is point {n} of small order", False, mixed, 0, small, cancelling(n))
    off = spelled(add(r, eighth))
    yield case("it holds only with the cofactor", False, plain, 7, off)
    yield case("key and R are of mixed order", True, mixed, 7, off, cancelling(1))


def checkpoints(host, origin, root):
    text = f"{origin}\n12\n{root}\n"
    note = sign_note(host, origin, text)

    def line(name):
        return f"— {name} {b64(bytes(5))}\n"

    yield "plain", True, note
    yield "extension lines", True, sign_note(host, origin, text + "one\n— two\u2028lines\n")
    yield "an empty extension line", False, sign_note(host, origin, text + "\none\n")
    yield "an extension line that is not signed", False, note.replace("\n\n", "\none\n\n")
    yield "a tab in an extension line", False, sign_note(host, origin, text + "a\tb\n")
    yield "100 signatures", True, note + line("w") * 99
    yield "101 signatures", False, note + line("w") * 100
    yield "the host twice", True, note + note.removeprefix(text + "\n")
    yield "the host's name with another key id", True, note + line(origin)
    yield "the host, also falsely", False, note + sign_note(host, origin, "x\n")[3:]
    yield "a signer without a name", False, note + line("")
    yield "base64 without its padding", False, note + line("w").replace("=", "")
    for char in "+ \x01\x1f\x85\xa0\u1680\u2003\u2028\u202f\u3000":
        yield f"U+{ord(char):04X} in a signer's name", False, note + line(f"a{char}b")
    for char in "é\x7f\u180e\u200b\ufeff\U0001ccd6":
        yield f"U+{ord(char):04X} in a signer's name", True, note + line(f"a{char}b")


def made():
    host, campaign, root = seeded_key(0), "ab" * 16, b64(bytes(32))
    notes = checkpoints(host, f"fairdeal/{campaign}", root)
    return {
        "signatures": [*signatures()],
        "campaign": campaign,
        "host": host.public,
        "checkpoints": [dict(zip(("what", "holds", "note"), case, strict=True)) for case in notes],
    }


def stored():
    return json.loads(PATH.read_bytes())


if __name__ == "__main__":
    PATH.write_text(json.dumps(made(), indent=1) + "\n")
