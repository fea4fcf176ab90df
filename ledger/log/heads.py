"""A head is a log's size and root. A checkpoint signs one; a receipt is one to copy by hand."""

import re
from hashlib import sha256

from ledger import limits
from ledger.errors import Unreadable, Unverified
from ledger.log.canonical import HASH, Int, Record, b64, unb64
from ledger.log.keys import Key, is_signed

_SPACES = " \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_SIGNATURE = re.compile(f"— ([^{_SPACES}+]+) ([^ ]+)")
_CHECKPOINT = re.compile(rf"([^\n]+)\n(0|[1-9][0-9]{{0,14}})\n({HASH.pattern})\n(?:[^\n]+\n)*")
_DASHES = r"\s\-\u2010-\u2015\u2212"


class Head(Record):
    size: Int
    root: str

    @property
    def receipt(self) -> str:
        return f"{self.size}-{unb64(self.root)[:16].hex()}"


def read_receipt(text: str) -> tuple[int, str]:
    """A receipt's size and its usual spelling."""
    match = re.fullmatch(rf"([0-9]{{1,15}})[{_DASHES}](.*)", text.strip(), re.DOTALL)
    digits = re.sub(f"[{_DASHES}]", "", match[2]).lower() if match else ""
    if not match or not re.fullmatch("[0-9a-f]{32}", digits) or int(match[1]) == 0:
        raise Unreadable(
            "bad-receipt",
            f"{text!r} is not a receipt. One is a number, a dash and 32 digits from 0-9 and a-f.",
        )
    return int(match[1]), f"{int(match[1])}-{digits}"


def _key_id(name: str, public: str) -> bytes:
    return sha256(name.encode() + b"\n\x01" + unb64(public)).digest()[:4]


def sign_note(key: Key, name: str, text: str) -> str:
    signature = _key_id(name, key.public) + unb64(key.sign(text.encode()))
    return f"{text}\n— {name} {b64(signature)}\n"


def _is_too_large(note: str) -> bool:
    return (
        len(note.encode()) > limits.CHECKPOINT_BYTES
        or note.rpartition("\n\n")[2].count("\n") > limits.CHECKPOINT_SIGNATURES
    )


def _read_note(note: str) -> tuple[str, list[tuple[str, bytes]]]:
    """A note's text without its last newline, and each signer's name and signature."""
    if re.search("[\x00-\x09\x0b-\x1f\ud800-\udfff]", note):
        raise _bad("it holds a control character")
    if _is_too_large(note):
        raise _bad("it is too long, or has too many signatures")
    text, gap, block = note.rpartition("\n\n")
    lines = [_SIGNATURE.fullmatch(line) for line in block[:-1].split("\n")]
    if not gap or not block.endswith("\n") or not all(lines):
        raise _bad("it is not a signed note")
    try:
        return text, [(line[1], unb64(line[2])) for line in lines if line]
    except Unverified:
        raise _bad("a signature is not base64") from None


def open_note(note: str, name: str, public: str) -> str:
    """The text of a C2SP signed note, if the named key signed it. Other signers are ignored."""
    text, signatures = _read_note(note)
    ours = [s[4:] for signer, s in signatures if (signer, s[:4]) == (name, _key_id(name, public))]
    if not ours or not all(is_signed(public, text.encode() + b"\n", b64(s)) for s in ours):
        raise _bad("the host did not sign it")
    return text + "\n"


def with_all_signers(held: str, offered: str) -> str:
    """Two sound checkpoints of one head as one. A signer's offered line replaces the held one."""
    (text, ours), (other_text, theirs) = _read_note(held), _read_note(offered)
    if text != other_text:  # Their extension lines differ, so no signature fits both.
        return offered if len(theirs) > len(ours) else held
    by_signer = {(name, signature[:4]): signature for name, signature in ours + theirs}
    lines = (f"— {name} {b64(signature)}\n" for (name, _), signature in by_signer.items())
    joined = f"{text}\n\n{''.join(lines)}"
    return offered if _is_too_large(joined) else joined


def sign_checkpoint(key: Key, campaign: str, head: Head) -> str:
    origin = f"fairdeal/{campaign}"
    return sign_note(key, origin, f"{origin}\n{head.size}\n{head.root}\n")


def open_checkpoint(note: str, campaign: str, host: str) -> Head:
    origin = f"fairdeal/{campaign}"
    match = _CHECKPOINT.fullmatch(open_note(note, origin, host))
    if not match or match[1] != origin:
        raise _bad("it is not a checkpoint of this campaign")
    return Head(int(match[2]), match[3])


def _bad(cause: str) -> Unverified:
    return Unverified("bad-checkpoint", f"The checkpoint fails: {cause}. Ask for a fresh export.")
