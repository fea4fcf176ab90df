import quopri
import random
import textwrap
import zlib
from base64 import b32encode

import pytest

from ledger import Unreadable, limits
from ledger.log.heads import Head
from ledger.remote.post import read_post, write_post
from ledger.rules.events import Request


def request(counter, purpose="Zoë listens"):
    return Request("c" * 32, "key", counter, Head(3, "root"), "dice.rolled", {"purpose": purpose})


POST = write_post([request(1)])
OUTLOOK = (
    "<o:p></o:p></span></p>\r\n<!--[if !supportLists]--><p class=MsoNormal><span lang=EN-GB\r\n"
    f"style='font-size:11.0pt;{'mso-fareast-font-family:Calibri;' * 9}'>&nbsp;"
)
JOURNEYS = {
    "quoted twice": lambda text: textwrap.indent(text, "> > "),
    "quoted with initials": lambda text: textwrap.indent(text, "AB> "),
    "rewrapped and quoted": lambda text: textwrap.indent(textwrap.fill(text, 23), "> "),
    "broken inside words": lambda text: "\n".join(textwrap.wrap(text, 5)),
    "on one line": lambda text: " ".join(text.split()),
    "in prose": lambda text: f"Dear GM,\r\nhere it is: {text}\r\n-- \r\nSent from the coach",
    "typographic dashes": lambda text: text.replace("--", "—").replace(" ", "\xa0"),
    "lower case": str.lower,
    "as HTML": lambda text: "<p>" + text.replace("\n", "<br />&gt; ") + "</p>",
    "in a code tag": lambda text: f"[code]{text}[/code]",
    "quoted-printable": lambda text: quopri.encodestring(text.encode(), quotetabs=True).decode(),
    "with its own quotation": lambda text: text + textwrap.indent(text, "> "),
    "above a clipped quotation": lambda text: f"{text}\nOn Monday, Ann wrote:\n> {text[:120]} […]",
    "above one with its middle left out": lambda text: f"{text}> {text[:99]}\n[snip]\n{text[-80:]}",
    "below a reply's preview": lambda text: f"↱ Ann: {text[:47]}…\nSATURDAY, 21:37\n{text}",
    "below a preview of its first line": lambda text: f"{text[:33]}Thursday probably\n{text}",
    "in Outlook's HTML": lambda text: OUTLOOK.join(["", *text.splitlines(), ""]),
    "in the source of Outlook's mail": lambda text: quopri.encodestring(
        text.replace("\n", OUTLOOK).encode()
    ).decode(),
    "in old HTML and forum tags": lambda text: text.replace("\n", "<BR>[/COLOR][color=#a22]"),
    "in prose with angles": lambda text: f"I <3 this, if a <b holds:\n{text}> Really?",
}


@pytest.mark.parametrize("journey", JOURNEYS)
def test_a_post_survives(journey):
    assert read_post(JOURNEYS[journey](POST)) == [request(1)]


def test_several_blocks_come_in_the_order_of_their_counters():
    text = f"{write_post([request(2)])}\nand before that\n{POST}"
    assert [found.counter for found in read_post(text)] == [1, 2]


def test_another_request_that_was_cut_short_is_not_passed_over():
    other = write_post([request(2, "Ada knocks")])
    for text in (POST + other[:150], other[:150] + POST, POST + other[:99] + other[-40:]):
        with pytest.raises(Unreadable, match="cut short"):
            read_post(text)


def test_a_changed_post_is_refused_or_unchanged():
    chance, refused = random.Random(0), 0
    for _ in range(500):
        at = chance.randrange(len(POST))
        text = POST[:at] + chance.choice(["", "A", "7", "\0", "é"]) + POST[at + 1 :]
        try:
            assert read_post(text) == [request(1)]
        except Unreadable:
            refused += 1
    assert refused > 300


@pytest.mark.parametrize(
    "payload", [b"[" * 100_000, b" " * (limits.POST_BYTES + 1), b"[]", b'[{"counter":1}]'], ids=len
)
def test_a_block_that_holds_no_requests_is_refused(payload):
    letters = b32encode(zlib.compress(payload)).decode().rstrip("=")
    with pytest.raises(Unreadable) as caught:
        read_post(f"BEGIN FAIRDEAL REQUEST\n{letters}\nEND FAIRDEAL REQUEST")
    assert caught.value.code == "mangled-request"


def test_prose_alone_is_no_request():
    with pytest.raises(Unreadable) as caught:
        read_post("I roll Perception.")
    assert caught.value.code == "not-a-request"
