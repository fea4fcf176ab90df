"""The client as a library: no server, no terminal, and values for answers."""

import pytest

from ledger import Ledger, Refused, Unreadable, Unverified, import_log, moves, sync
from ledger.api import book_of
from ledger.play.transaction import answer
from ledger.remote import online
from ledger.remote.client import Client
from ledger.remote.copy import Copy
from tests.support import seeded_key, seeded_ledger

KEY, ROLL = seeded_key("Ada"), moves.Roll("Ada", dice=3)


class Wire:
    """A transport straight to the host's ledger, which can be told to misbehave."""

    url = "http://host.invalid/"

    def __init__(self, host):
        self.host, self.veto, self.drops, self.breaks = host, None, False, False

    def lines(self, start):
        yield from book_of(self.host).latest().lines(start)

    def send(self, requests):
        if self.drops:
            return {request.counter: Refused("no", "Not today.") for request in requests}
        answer(book_of(self.host), requests, veto=self.veto)
        if self.breaks:
            raise Unreadable("server-unreachable", "The line went dead.")
        return {}


@pytest.fixture
def wire(tmp_path, monkeypatch):
    with seeded_ledger(tmp_path / "host.ledger", "dicepool") as host:
        host.play_all([moves.AddCharacter("Ada"), moves.OpenSession()])
        monkeypatch.setattr(online, "Server", lambda url: wire)
        wire = Wire(host)
        yield wire


@pytest.fixture
def copy(wire, tmp_path):
    assert sync(tmp_path / "copy.ledger", KEY, wire.url).added == range(3)
    with Ledger.open(tmp_path / "copy.ledger", KEY) as copy:
        wire.host.accept(copy.request(moves.Join(["Ada"])), seats=True)
        assert sync(tmp_path / "copy.ledger", KEY).answers == [3]
        yield copy


def test_a_move_is_repeated_until_it_is_settled(wire, copy):
    client = Client(Copy(book_of(copy)), wire, [])
    first, again = client.play(ROLL), client.play(ROLL)
    assert (again.own, again.played.repeated) == (first.own, True)
    client.copy.settle(again.requests)
    assert client.play(ROLL).played.entry == first.played.entry + 1


def test_each_send_is_a_new_roll(copy):
    assert [copy.send(ROLL).entry for _ in range(2)] == [4, 5]


def test_sync_gives_an_answer_that_was_lost_on_the_way_once(wire, copy, tmp_path):
    wire.breaks = True
    with pytest.raises(Unreadable, match="request is kept"):
        copy.send(ROLL)
    assert [sync(tmp_path / "copy.ledger", KEY).answers for _ in range(2)] == [[4], []]
    assert wire.host.size == 5


def test_a_request_that_is_turned_away_is_an_alarm_with_the_excuse(wire, copy, tmp_path):
    wire.drops = True
    with pytest.raises(Unverified, match="Not today"):
        copy.send(ROLL)
    synced = sync(tmp_path / "copy.ledger", KEY)
    assert [problem.code for problem in synced.problems] == ["request-unanswered"]
    assert synced.warnings == ["The server turned a request away: Not today."]


def test_a_veto_is_raised_with_its_entry(wire, copy):
    wire.veto = "No."
    with pytest.raises(Refused) as refusal:
        copy.send(ROLL)
    assert (refusal.value.code, refusal.value.entry) == ("vetoed", 4)


def test_a_fork_is_saved_beside_the_copy(wire, copy, tmp_path):
    wire.host.export(tmp_path / "early.jsonl")
    copy.send(ROLL)
    import_log(tmp_path / "early.jsonl", tmp_path / "other.ledger")
    with Ledger.open(tmp_path / "other.ledger", seeded_key(0)) as wire.host:
        wire.host.play(moves.CloseSession())
        with pytest.raises(Unverified, match="Both signed heads are saved"):
            sync(tmp_path / "copy.ledger", KEY)
    assert len(list(tmp_path.glob("fork-*.json"))) == 1
