import pytest

from ledger import Unreadable, Unverified
from ledger.log.canonical import b64
from ledger.log.heads import (
    Head,
    open_checkpoint,
    read_receipt,
    sign_checkpoint,
    sign_note,
    with_all_signers,
)
from tests.support import seeded_key

HOST, OTHER, CAMPAIGN = seeded_key(0), seeded_key(1), "ab" * 16
HEAD, RECEIPT = Head(12, b64(bytes(range(160, 192)))), "12-a0a1a2a3a4a5a6a7a8a9aaabacadaeaf"
ORIGIN, NOTE = f"fairdeal/{CAMPAIGN}", sign_checkpoint(HOST, CAMPAIGN, HEAD)
TEXT = f"{ORIGIN}\n12\n{HEAD.root}\n"
WITNESS = sign_note(OTHER, "witness", TEXT).removeprefix(TEXT + "\n")


@pytest.mark.parametrize(
    "typed",
    [
        RECEIPT.upper(),
        " 12-a0a1-a2a3-a4a5-a6a7-a8a9-aaab-acad-aeaf\n",
        "12 a0a1 a2a3 a4a5 a6a7\na8a9 aaab acad aeaf",
        "012 – a0a1a2a3a4a5a6a7—a8a9aaabacadaeaf",
    ],
)
def test_a_receipt_as_people_copy_it(typed):
    assert read_receipt(typed) == (12, RECEIPT) == (HEAD.size, HEAD.receipt)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        RECEIPT[:-1],
        RECEIPT + "0",
        RECEIPT[3:],
        "0" + RECEIPT[2:],
        RECEIPT[:-1] + "g",
        "-" + RECEIPT,
    ],
)
def test_what_is_no_receipt(typed):
    with pytest.raises(Unreadable) as caught:
        read_receipt(typed)
    assert caught.value.code == "bad-receipt"


def test_other_signers_of_a_checkpoint_are_ignored():
    for note in (NOTE, NOTE + WITNESS, NOTE.replace("\n\n", "\n\n" + WITNESS)):
        assert open_checkpoint(note, CAMPAIGN, HOST.public) == HEAD


FAULTY = {
    "another size": NOTE.replace("\n12\n", "\n13\n"),
    "another key": sign_checkpoint(OTHER, CAMPAIGN, HEAD),
    "another campaign": sign_checkpoint(HOST, "cd" * 16, HEAD),
    "another origin": sign_note(HOST, ORIGIN, TEXT.replace("ab", "cd")),
    "only a witness": TEXT + "\n" + WITNESS,
    "no signature": TEXT + "\n",
    "no last newline": NOTE[:-1],
    "a hyphen for the dash": NOTE.replace("—", "-"),
    "a signature that is not base64": NOTE + "— witness !\n",
    "a second, false signature": NOTE + sign_note(HOST, ORIGIN, "x\n").removeprefix("x\n\n"),
    "a control character": NOTE + WITNESS.replace("witness", "wit\x01ness"),
    "endless signatures": NOTE + WITNESS * 100,
    "a leading zero": sign_note(HOST, ORIGIN, TEXT.replace("\n12", "\n012")),
    "a short root": sign_note(HOST, ORIGIN, TEXT.replace(HEAD.root, "QQ==")),
    "an empty extension line": sign_note(HOST, ORIGIN, TEXT + "\nmore\n"),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_a_checkpoint_fails_with(fault):
    with pytest.raises(Unverified) as caught:
        open_checkpoint(FAULTY[fault], CAMPAIGN, HOST.public)
    assert caught.value.code == "bad-checkpoint"


def test_two_checkpoints_of_one_head_pool_their_signers():
    second = WITNESS.replace("witness", "second")
    again = sign_note(OTHER, "witness", "x\n").removeprefix("x\n\n")
    assert with_all_signers(NOTE + WITNESS, NOTE + second) == NOTE + WITNESS + second
    assert with_all_signers(NOTE + WITNESS, NOTE) == NOTE + WITNESS
    assert with_all_signers(NOTE + again, NOTE + WITNESS) == NOTE + WITNESS
    full = NOTE + "".join(WITNESS.replace("witness", f"w{n}") for n in range(99))
    assert with_all_signers(full, NOTE + WITNESS) == NOTE + WITNESS
    extended = sign_note(HOST, ORIGIN, TEXT + "more\n")
    assert with_all_signers(NOTE, extended) == NOTE
    assert with_all_signers(NOTE, extended + WITNESS) == extended + WITNESS
