"""Keys under a passphrase: the costly lock, the older one, and moving from one to the other."""

import os
import shutil
import subprocess
from base64 import b64decode, b64encode

import pytest
from cryptography.hazmat.primitives import serialization as formats

from ledger import Key, Unreadable
from ledger.log import pem
from tests.support import seeded_key

KEY = seeded_key(0)
COMPOSED, APART, MIXED = "Zoë Märchen", "Zoe\u0308 Ma\u0308rchen", "Zoë Ma\u0308rchen"


def as_release_1(passphrase):
    lock = formats.BestAvailableEncryption(passphrase.encode())
    return KEY._private.private_bytes(formats.Encoding.PEM, formats.PrivateFormat.PKCS8, lock)


def test_the_lock_is_costly(monkeypatch, cheap_passphrases):
    monkeypatch.setattr(pem, "ROUNDS", cheap_passphrases)
    data = b64decode(b"".join(KEY.to_pem("otter").splitlines()[1:-1]))
    options = data.partition(b"bcrypt")[2]  # Two lengths, a salt of 16 bytes, and the rounds.
    assert data.startswith(b"openssh-key-v1") and int.from_bytes(options[24:28]) >= 32


@pytest.mark.parametrize("made", [COMPOSED, APART, MIXED], ids=ascii)
def test_any_spelling_of_the_passphrase_opens_a_new_file(made):
    locked = KEY.to_pem(made)
    assert {Key.from_pem(locked, typed).public for typed in (COMPOSED, APART, MIXED)} == {
        KEY.public
    }


@pytest.mark.parametrize(
    ("made", "typed"), [(APART, APART), (APART, COMPOSED), (COMPOSED, APART), (MIXED, MIXED)]
)
def test_an_older_file_opens(made, typed):
    assert Key.from_pem(as_release_1(made), typed).public == KEY.public


def test_a_passphrase_that_is_no_text():
    with pytest.raises(Unreadable, match="not valid text"):
        KEY.to_pem("\udcff")
    with pytest.raises(Unreadable, match="does not open"):
        Key.from_pem(KEY.to_pem("otter"), "\udcff")


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs OpenSSH")
def test_openssh_opens_the_file(cli, monkeypatch):
    monkeypatch.setenv("FAIRDEAL_PASSPHRASE", APART)
    public = cli("key new")["key"]
    shown = subprocess.check_output(["ssh-keygen", "-y", "-P", COMPOSED, "-f", cli.key])
    assert b64decode(shown.split()[1]).endswith(b64decode(public))


def test_the_owner_of_an_older_file_is_told_how_to_protect_it(cli, monkeypatch):
    cli.key.write_bytes(as_release_1(APART))
    monkeypatch.setenv("FAIRDEAL_PASSPHRASE", APART)
    ran = cli.run("init Ball --rules dicepool")
    assert ran.code == 0 and ran.err.count("`fairdeal key protect`") == 1
    assert cli("key protect")["key"] == KEY.public
    assert b"OPENSSH" in cli.key.read_bytes()
    assert os.name != "posix" or cli.key.stat().st_mode & 0o777 == 0o600
    ran = cli.run("narrate Dusk")
    assert (ran.code, ran.err) == (0, "")
    assert cli.fails(2, "export key.pem")["code"] == "would-overwrite"


def test_a_passphrase_is_set_and_changed(cli, monkeypatch):
    cli.key.write_bytes(KEY.to_pem())
    typed = ["first", "second"]
    monkeypatch.setattr("click.prompt", lambda *values, **more: typed.pop(0))
    cli("key protect")
    before = cli.key.read_bytes()
    monkeypatch.setenv("FAIRDEAL_PASSPHRASE", "wrong")
    assert cli.fails(2, "key protect")["code"] == "wrong-passphrase"
    assert cli.key.read_bytes() == before
    monkeypatch.setenv("FAIRDEAL_PASSPHRASE", "first")
    cli("key protect --passphrase")
    assert Key.from_pem(cli.key.read_bytes(), "second").public == KEY.public


def test_a_seat_file_is_left_as_it_is(cli, monkeypatch):
    saved = b64encode(b'{"campaign":"","receipts":[],"unanswered":[]}')
    seat = b"%s-----BEGIN FAIRDEAL SEAT-----\n%s\n-----END FAIRDEAL SEAT-----" % (
        KEY.to_pem(),
        saved,
    )
    cli.key.write_bytes(seat)
    monkeypatch.setenv("FAIRDEAL_PASSPHRASE", "otter")
    assert "A seat file takes no" in cli.fails(2, "key protect")["message"]
    assert cli.key.read_bytes() == seat
