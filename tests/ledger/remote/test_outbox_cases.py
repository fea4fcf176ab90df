"""The outbox's rules, on the cases that a phone's outbox is held to as well."""

import json

import pytest
from msgspec.structs import replace

from ledger import Refused
from ledger.chance.lanes import Lane
from ledger.log.heads import Head
from ledger.play.desks.seat import next_link
from ledger.remote.copy import answerable
from ledger.rules.events import Contribution, Request, Stakes
from ledger.store.outbox import Outbox
from tests.support import ROOT

CASES = json.loads((ROOT / "fixtures/outbox.json").read_text())["cases"]


def request_of(told):
    draw = Contribution(told["lane"], told["n"], "", Stakes(1)) if "lane" in told else None
    return Request("", "", told["counter"], Head(1, ""), told["type"], {}, draw, sig="own")


class Told(Outbox):
    def __init__(self, posted):
        self.log = {
            told["counter"]: replace(request_of(told), sig="own" * (told["log"] == "answered"))
            for told in posted
            if "log" in told
        }

    def logged(self, request):
        return (request.counter, self.log[request.counter]) if request.counter in self.log else None


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_what_became_of_each_request_and_which_link_comes_next(case):
    outbox, mine, told = Told(case["posted"]), [*map(request_of, case["posted"])], case["lane"]
    lane = told and Lane(
        told["id"], 0, "", "", "b" * told["blinds"], n=told["n"], blinds_used=told["blinds_used"]
    )

    def standing(request):
        if outbox.answer(request):
            return "answered"
        return "waiting" if answerable(request, outbox, bool(lane), lane) else "lost"

    assert [*map(standing, mine)] == case["standing"]
    if lane:
        opened = outbox.log.get(told["opened"], request_of({"counter": 0, "type": "seat.taken"}))
        try:
            found = next_link(lane, opened, mine, outbox, case["blind"])
        except Refused as refusal:
            found = refusal.code.removesuffix("-needed")
        assert found == case["next"]
