"""The page's keys, envelopes and outbox rules, against Python's."""

import json

import msgspec
import pytest

from ledger import Key
from ledger.chance.dealer import Dealer
from ledger.log.canonical import b64, canonical, unb64
from ledger.log.envelopes import Envelope, Opening, open_envelope, seal_envelope
from ledger.log.keys import fingerprint, is_signed
from tests.cli.table.seats import Night
from tests.support import ROOT, Cli, seeded_key

SEED = bytes(range(32))
HOST, KEY = seeded_key("host"), Key(SEED)
SALT = b64(bytes(32))
VALUES = [0, -53, True, "", "Zoë 🂡", "x" * 510, "x" * 511, "é" * 90_000, {"ability": "Charm"}]


@pytest.fixture(scope="module")
def inside(browser, tmp_path_factory):
    """Calls a function of the modules' exports, with the key of SEED, and a value."""
    night = Night(browser, Cli(tmp_path_factory.mktemp("gm")), "dicepool")
    page = night.profile().page
    code = """async ([code, seed, value]) => {
      const modules = ["key", "envelopes", "links"].map((name) => import(`./seat/${name}.js`));
      const all = Object.assign({}, ...(await Promise.all(modules)));
      return eval(code)({ ...all, key: await all.Key.from(new Uint8Array(seed)) }, value);
    }"""
    yield lambda function, value=None: page.evaluate(code, [function, [*SEED], value])
    page.context.close()
    night.stop()


def test_a_seed_gives_the_keys_and_links_that_it_gives_the_command(inside):
    found = inside("""async ({ key }) => [
      key.public, key.fingerprint, [...key.box.raw], await key.sign("request", { b: 1, a: "é" }),
      await Promise.all([0, 1, 1024].map((n) => key.link("campaign", "nonce", n))),
    ]""")
    public, short, box, signed, links = found
    assert (public, short, bytes(box)) == (KEY.public, fingerprint(public), unb64(KEY.box_public))
    message = b"fairdeal/1 request\n" + canonical({"a": "é", "b": 1})
    assert is_signed(public, message, signed["sig"])
    assert links == [Dealer(KEY, "campaign").link("nonce", n) for n in (0, 1, 1024)]


def sealed(value, version=2):
    opening = Opening("ref", SALT, value)
    envelope = seal_envelope(opening, "ref", HOST.public, KEY.public, KEY.box_public, version)
    return msgspec.to_builtins(envelope)


OPEN = "({ key, openEnvelope }, cases) => Promise.all(cases.map((c) => openEnvelope(...c, key)))"


def test_the_page_opens_the_hosts_envelopes(inside):
    opened = inside(OPEN, [[sealed(value), "ref", HOST.public] for value in VALUES])
    assert opened == [{"ref": "ref", "salt": SALT, "value": value} for value in VALUES]


def test_an_envelope_stays_shut_for_another_commitment_sender_or_cipher(inside):
    good = sealed(7)
    box = unb64(good["box"])
    spoiled = [box[:-1] + bytes([box[-1] ^ 1]), bytes(32) + box[32:], box[:20]]
    cases = [[good, "other", HOST.public], [good, "ref", KEY.public]]
    cases += [[good | {"box": b64(each)}, "ref", HOST.public] for each in spoiled]
    cases += [[sealed(7, version=1), "ref", HOST.public]]
    assert inside(OPEN, cases) == [None] * 6


def test_the_host_opens_the_pages_envelopes_which_tell_no_more_by_their_length(inside):
    seal = """({ key, sealEnvelope }, [values, salt, host]) =>
      Promise.all(values.map((value) => sealEnvelope({ ref: "ref", salt, value }, key, host)))"""
    made = inside(seal, [VALUES, SALT, {"host": HOST.public, "box": HOST.box_public}])
    for value, envelope in zip(VALUES, msgspec.convert(made, list[Envelope]), strict=True):
        assert open_envelope(envelope, "ref", KEY.public, HOST, 2) == Opening("ref", SALT, value)
        assert envelope.to == fingerprint(HOST.public)
        assert len(envelope.box) == len(unb64(sealed(value)["box"]))


def test_the_outbox_decides_each_case_as_the_commands_does(inside):
    cases = json.loads((ROOT / "fixtures/outbox.json").read_text())["cases"]
    decide = """({ nextLink, standingOf }, cases) => cases.map(({ lane, posted, blind }) => {
      const requestOf = ({ counter, type, lane, n }, sig = "answered") =>
        ({ counter, type, sig, ...(lane && { draw: { lane, n } }) });
      const mine = posted.map((told) => requestOf(told));
      const used = posted.filter(({ log }) => log);
      const logged = new Map(used.map((told) => [told.counter, requestOf(told, told.log)]));
      const own = lane ? { ...lane, blindsUsed: lane.blinds_used } : undefined;
      const standing = mine.map((request) => standingOf(request, logged, Boolean(lane), own));
      return [standing, lane && nextLink(own, mine, logged, blind)];
    })"""
    assert inside(decide, cases) == [[case["standing"], case.get("next")] for case in cases]
