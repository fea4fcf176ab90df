"""Against a table that lies, a page signs nothing or raises a banner."""

import json
import shutil
from contextlib import closing

import msgspec
import pytest
from starlette.responses import Response

from ledger import load_key, moves
from ledger.log.canonical import b64
from ledger.log.envelopes import Opening, seal_envelope
from ledger.log.merkle import Tree, leaf_hash
from ledger.play.book import open_book
from ledger.rules.events import Request
from tests.cli.table.between import GONE, update_from
from tests.cli.table.seats import ADA, BOB, Tab, roll
from tests.support.forged import set_dice
from tests.support.forgery import Forger


def forger_of(night):
    key = load_key(night.host.key)
    with closing(open_book(night.host.ledger, key)) as book:
        return Forger(key, book.log.raws(0, book.size))


def test_nothing_is_signed_but_the_command_and_the_stakes_that_were_tapped(night_of):
    night = night_of()
    ada = night.seat()
    sent = len(night.between.requests())
    lies = [
        lambda step, steps: step["command"].update(purpose="I give up"),
        lambda step, steps: step["command"].update(dice=1) or step.update(stakes={"dice": 1}),
        lambda step, steps: step["command"].update(who=BOB),
        lambda step, steps: step.update(type="willpower.spent"),
        lambda step, steps: step.update(asked=4),
        lambda step, steps: step.update(stakes={"dice": 2}),
        lambda step, steps: step["stakes"].update(blind=True),
        lambda step, steps: step.pop("stakes"),
        lambda step, steps: steps.append(step),
        lambda step, steps: steps.clear(),
    ]
    for lie in lies:
        night.between.edit("prepare", lambda said, lie=lie: lie(said["steps"][0], said["steps"]))
        assert ada.play(roll())["code"] == "not-what-you-tapped"
    assert ada.codes() == ["not-what-you-tapped"]
    assert len(night.between.requests()) == sent


def test_a_sealed_value_must_be_the_one_that_was_typed(night_of):
    night = night_of("falkenstein")
    ada = night.seat()
    night.host("session close")
    ada.until("!seat.slice.session.open")

    def submit(text):
        args = {"name": "Ada", "text": text}
        command = {"who": ADA, "text": {"$sealed": "Visit Bob"}}
        expect = {"type": "actions.submitted", "command": command}
        return ada.play({"move": "SubmitActions", "args": args, "label": "Send", "expect": expect})

    assert submit("Rob Bob")["code"] == "not-what-you-tapped"
    night.between.edit("prepare", lambda a: a["steps"][0]["openings"][0].update(value="Visit Bob"))
    assert submit("Rob Bob")["code"] == "not-what-you-tapped"
    night.between.hooks.clear()
    assert submit("Visit Bob")["entries"]
    assert ada["seat.slice.game.submission(1).text"] == "Visit Bob"


def answer_falsely(night, tamper=lambda host: None, **claims):
    """The next request is answered in a forged log, which the table then keeps to."""
    host = forger_of(night)

    async def serve(body, forward):
        return GONE if body.get("wait") else update_from(host, body["head"])

    async def answer(body, forward):
        night.between.hooks |= {"slice": serve, "requests": serve}
        with host.lying(**claims), host.desk() as desk:
            desk.answer(msgspec.convert(body["requests"][0], Request), False, None)
        tamper(host)
        return update_from(host, body["head"])

    night.between.hooks["requests"] = answer


def stand(tab, entry):
    args = {"entry": entry, "stand": True}
    [step] = tab.has(entry)[f"seat.preview('Answer', {json.dumps(args)})"]["steps"]
    expect = {"type": step["type"], "command": step["command"]}
    return tab.play({"move": "Answer", "args": args, "label": "Stand", "expect": expect})


def caught(tab, outcome, code):
    [entry] = outcome["entries"]
    banner = tab.banner(code)
    assert (banner["kind"], banner["entry"]) == ("alarm", entry)
    assert tab[f"seat.slice.entries.get({entry}).label"] == "false"


def test_a_wrong_die(night_of):
    night = night_of()
    ada = night.seat()
    answer_falsely(
        night, lambda h: set_dice(h.body(), [d % 6 + 1 for d in h.body()["draw"]["dice"]])
    )
    caught(ada, ada.play(roll()), "wrong-dice")


def test_a_wrong_card(night_of):
    night = night_of("falkenstein")
    ada = night.seat()
    box = night.entries("seat.taken")[0]["body"]["command"]["box"]
    key = ada["seat.publicKey"]

    def swap(host):
        [envelope, *_] = (e for e in host.body()["envelopes"] if e["to"] == ada_print)
        real = host.opening(envelope["ref"])
        deck, slot = host.body(host.find("deck.shuffled"))["deck"], int(real["ref"].split(":")[1])
        other = Opening(real["ref"], real["salt"], (real["value"] + 1) % 54)
        made = seal_envelope(other, deck["by_slot"][slot], host.key.public, key, box, 2)
        envelope["box"] = b64(made.box)

    ada_print = ada["seat.fingerprint"]
    night.between.cut_off("slice")
    night.host("deal Ada")
    answer_falsely(night, swap)
    del night.between.hooks["slice"]
    assert ada.banner("bad-envelope")["kind"] == "alarm"
    cards = ada["seat.slice.game.hand(1)?.cards.map(({ card }) => card ?? null) ?? [null]"]
    assert None in cards


@pytest.mark.parametrize("lie", [{"total": 12}, {"outcome": "fumble"}])
def test_a_wrong_total_or_outcome(night_of, lie):
    night = night_of("falkenstein")
    ada = night.seat()
    entry = night.host("challenge Ada Charm --difficulty 8")["entry"]
    answer_falsely(night, **lie)
    caught(ada, stand(ada, entry), "false-claim")


@pytest.mark.parametrize("answer", [{"entry": 99}, {"error": {"code": "oops", "message": "Again"}}])
def test_a_dropped_request_is_an_alarm_and_holds_back_the_next_link(night_of, answer, tmp_path):
    night = night_of()
    ada = night.seat()

    async def drop(body, forward):
        return {"answers": [{"counter": r["counter"], **answer} for r in body["requests"]]}

    night.between.hooks["requests"] = drop
    assert ada.play(roll("dropped"))["waiting"]
    assert ada.codes() == ["request-unanswered"]
    assert ada.play(roll("just roll again"))["waiting"]
    assert len(night.links()) == 1

    saved = ada.save("saveSeat()", tmp_path / "seat.txt")
    assert not night.entries("dice.rolled")
    assert (
        night.host.fails(1, "verify log.jsonl --strict --key", saved)["code"]
        == "request-unanswered"
    )
    night.host("dismiss Ada")
    ada.banner("request-lost")
    assert ada.until("!seat.outbox.length")["seat.status"] == "dismissed"


def test_a_rewind_and_then_a_fork_stop_play_and_leave_evidence(night_of, tmp_path):
    night = night_of()
    ada = night.seat()
    shutil.copy(night.host.ledger, tmp_path / "backup")
    ada.play(roll("too good"))
    with night.stopped():
        shutil.copy(tmp_path / "backup", night.host.ledger)
    ada.banner("rewound")
    assert ada.play(roll("again"))["code"] == "halted"
    saved = ada.save("saveSeat()", tmp_path / "seat.txt")
    assert night.host.fails(1, "verify --key", saved)["code"] == "rewound"

    for _ in "12":
        night.host("roll Ghost Stealth")
    fork = ada.save(f"saveEvidence({ada.banner('forked')['id']!r})", tmp_path / "fork.json")
    assert night.host.fails(1, "verify", fork)["code"] == "forked"
    assert night.host.fails(1, "verify --key", saved)["code"] == "rewritten"
    ada.dismiss_all()
    assert ada.reload().until("seat.status === 'halted'").play(roll())["code"] == "halted"
    assert len(night.links()) == 1


def test_a_new_invitation_does_not_bury_a_rewind(night_of, tmp_path):
    night = night_of()
    ada = night.seat()
    shutil.copy(night.host.ledger, tmp_path / "backup")
    [entry] = ada.play(roll("too good"))["entries"]
    ada.page.close()
    with night.stopped():
        shutil.copy(tmp_path / "backup", night.host.ledger)
    ada = Tab(night, ada.context, night.address(night.table.invite("Ada"))).join()
    proof = ada.save(f"saveEvidence({ada.banner('rewound')['id']!r})", tmp_path / "proof.json")
    assert night.host("verify", proof)["receipt"].startswith(f"{entry + 1}-")
    assert "too good" in proof.read_text()
    assert ada.play(roll())["entries"]


def test_a_signed_move_that_is_kept_out_of_the_log_is_a_doubt(night_of):
    night = night_of("falkenstein")
    ada = night.seat()

    async def excuse(body, forward):
        error = {"code": "oops", "message": "Again"}
        return {"answers": [{"counter": r["counter"], "error": error} for r in body["requests"]]}

    night.between.hooks["requests"] = excuse
    assert stand(ada, night.host("challenge Ada Charm --difficulty 8")["entry"])["code"] == "oops"
    assert ada.codes() == ["not-logged"]


def test_a_part_that_fails_its_check_is_not_believed(night_of):
    night = night_of()
    ada = night.seat()

    def change(update):
        for each in update.get("part", {}).get("entries", ()):
            each["entry"]["time"] = "2000-01-01T00:00:00Z"

    night.between.edit("slice", change)
    entry = night.host("roll Ghost Stealth")["entry"]
    ada.banner("unsound")
    assert ada[f"[seat.status, seat.slice.entries.has({entry})]"] == ["halted", False]
    night.between.hooks.clear()
    assert ada.current().has(entry).codes() == ["unsound"]


def test_a_usurped_seat_and_what_a_gm_does_in_her_name(night_of):
    night = night_of("falkenstein")
    ada = night.seat()
    night.host("challenge Ada Charm --difficulty 8")
    entry = night.host("answer last --stand")["entry"]
    assert ada.banner("in-your-name")["entry"] == entry
    taken = night.table.phone("Ada").seated
    ada.until(f"seat.banners.some(({{ entry }}) => entry === {taken})")
    assert ada["seat.status"] == "dismissed"
    cut = {"type": "lanes.cut", "command": {"word": "otter"}, "stakes": False}
    assert ada.play({"move": "Cut", "args": {}, "label": "Cut", "expect": cut})["code"] == "no-seat"


def withhold(night, entry):
    def drop(update):
        if part := update.get("part"):
            part["entries"] = [each for each in part["entries"] if each["entry"]["seq"] != entry]

    night.between.edit("slice", drop)


def test_a_gap_at_an_open_table(night_of):
    night = night_of()
    ada = night.seat()
    withhold(night, entry := ada["seat.slice.head.size"])
    night.host("roll Ghost Stealth")
    assert ada.banner("gap")["entry"] == entry


def test_an_entry_that_was_withheld_shows_when_the_log_is_published(night_of):
    night = night_of("falkenstein")
    ada = night.seat()

    def publish():
        size = night.host("challenge Bob Charm --difficulty 8 --stand")["entry"] + 1
        night.host("publish")
        return ada.until(f"seat.checked === {size}").codes()

    assert publish() == []
    withhold(night, entry := ada["seat.slice.head.size"])
    assert night.host("challenge Ada Charm --difficulty 8 --stand")["entry"] == entry
    assert publish() == ["withheld"]
    assert f"#{entry} " in ada.banner("withheld")["text"]


def test_a_published_log_of_another_history_is_a_fork(night_of, tmp_path):
    night = night_of("falkenstein")
    ada = night.seat()
    other = forger_of(night)
    for _ in range(2):
        night.host("challenge Ada Charm --difficulty 8")
        other.play(moves.Challenge("Bob", "Charm", 8), moves.Challenge("Bob", "Charm", 9))

    async def serve(body, forward):
        lines, tree = other.lines(), Tree()
        for raw in lines[: body["from"]]:
            tree.append(leaf_hash(raw))
        peaks = json.dumps({"peaks": [*map(b64, tree.peaks)]}).encode()
        return Response(b"\n".join([peaks, *lines[body["from"] :]]))

    night.between.hooks["published"] = serve
    night.host("publish")
    fork = ada.save(f"saveEvidence({ada.banner('forked')['id']!r})", tmp_path / "fork.json")
    assert night.host.fails(1, "verify", fork)["code"] == "forked"
