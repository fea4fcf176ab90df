"""Who gets in at a table, and who gets nothing."""

import time

import pytest
from msgspec.structs import replace

from ledger import Key
from ledger.rules.common.requests import sign_request
from tests.support.phones import Denied, Phone, fields_of, make_login, running_table

READING = {
    "slice": {},
    "history": {"head": {"size": 1, "root": ""}, "before": 1},
    "published": {},
    "prepare": {"move": "Cut", "args": {"word": "otter"}},
    "requests": {"requests": []},
    "invite": {"all": True},
    "publish": {},
}


@pytest.fixture
def table(cli):
    cli("init Ball --rules falkenstein")
    cli("character add Ada Charm=Great --player Eve")
    cli("character add Bo Charm=Poor")
    cli("character add Cy --player Eve")
    cli("character add Guard --npc")
    with running_table(cli) as table:
        yield table


def stranger(table, url):
    fields = fields_of(url)
    return Phone(table.line(), fields["campaign"]), fields["secret"]


def denied(call, *args, **body):
    with pytest.raises(Denied) as raised:
        call(*args, **body)
    return raised.value.status, raised.value.code


def seats(cli):
    return [(seat["role"], seat["name"]) for seat in cli("show seats")["seats"]]


def test_an_invitation_seats_all_of_a_players_characters_and_tells_her_their_sheets(table):
    ada = table.phone("Ada")
    assert ada.entries[ada.seated]["body"]["command"]["who"] == [1, 3]
    assert sorted(ada.opened().values()) == [6] * 43 + [12]


def test_a_second_use_gets_nothing_and_tells_the_gm(table):
    url = table.invite("Ada")
    thief, secret = stranger(table, url)
    request = thief.seat_request(secret)
    table.enter(url)
    assert denied(thief.call, "invitation", secret=secret) == (403, "invitation-used")
    assert denied(thief.call, "seat", secret=secret, request=request) == (403, "invitation-used")
    assert denied(thief.follow) == (403, "no-seat")
    assert table.told == ["Someone tried an invitation for Ada that no longer works."]
    assert seats(table.host) == [("host", "the host"), ("player", "Ada")]


def test_the_same_key_may_ask_again_and_is_seated_once(table):
    phone, secret = stranger(table, table.invite("Bo"))
    request = phone.seat_request(secret)
    first = phone.call("seat", secret=secret, request=request)
    receipt = table.host("receipt")
    assert phone.call("seat", secret=secret, request=request) == first
    assert (table.host("receipt"), table.told) == (receipt, [])


@pytest.mark.parametrize("change", [{"who": [1]}, {"who": [2, 1]}, {"role": "gm"}, {"name": "Ada"}])
def test_an_invitation_gives_no_other_seat_and_is_not_used_up_by_trying(table, change):
    url = table.invite("Bo")
    phone, secret = stranger(table, url)
    request = phone.seat_request(secret)
    other = sign_request(phone.key, replace(request, command=request.command | change))
    assert denied(phone.call, "seat", secret=secret, request=other) == (403, "not-allowed")
    assert table.enter(url).seated


def test_a_made_up_secret_gets_nothing(table):
    phone, secret = stranger(table, table.invite("Bo"))
    number, digits = secret.split("-")
    for guess in ("", f"{number}-{'0' * 32}", f"{int(number) - 1}-{digits}", "é"):
        assert denied(phone.call, "invitation", secret=guess) == (403, "bad-invitation")


def test_the_ledger_does_not_hold_the_secret(table):
    digits = fields_of(table.invite("Bo"))["secret"].partition("-")[2]
    assert digits.encode() not in table.host.ledger.read_bytes()


def test_a_card_that_was_left_lying_cannot_take_a_seat_that_was_since_taken(table):
    card = table.invite("Bo")
    table.phone("Bo")
    assert denied(table.enter, card) == (403, "invitation-used")


def test_a_gms_invitation_ends_with_the_next_for_that_name(table):
    first, second = (table.invite("--role", "gm", "Max") for _ in "12")
    unnamed = [table.invite("--role", "gm") for _ in "12"]
    assert denied(table.enter, first) == (403, "invitation-used")
    for url in (second, *unnamed):
        table.enter(url)
    assert [name for role, name in seats(table.host) if role == "gm"] == ["Max", "GM 3", "GM 4"]


def test_inviting_again_replaces_the_key_and_the_old_one_reads_only_that_far(table):
    table.host("session open")
    old = table.phone("Bo")
    new = table.phone("Bo")
    table.host("challenge Bo Charm --difficulty 5 --stand")
    table.host("publish")
    assert [entry["type"] for entry in old.follow()] == ["seat.dismissed", "seat.taken"]
    assert old.follow() == []
    assert old.head.size == new.seated + 1 == old.published
    assert len(old.call("published").splitlines()) == old.head.size + 2
    assert denied(old.prepare, "Cut", word="otter") == (403, "no-seat")
    assert denied(old.send, []) == (403, "no-seat")
    assert new.follow()[-1]["type"] == "challenge.made"


def test_all_passes_over_players_who_have_a_key(table):
    table.phone("Cy")
    assert list(table.host("invite --all")["invites"]) == ["Bo"]


@pytest.mark.parametrize("route", READING)
def test_a_key_without_a_seat_and_a_call_without_a_login_get_nothing(table, route):
    phone, _ = stranger(table, table.gm_url)
    assert denied(phone.call, route, **READING[route]) == (403, "no-seat")
    assert denied(phone.line.call, route, READING[route]) == (401, "bad-login")


def test_a_login_is_for_one_key_one_campaign_and_one_day(table):
    ada, now = table.phone("Ada"), int(time.time())

    def follow_with(login):
        return denied(ada.line.call, "slice", {}, login)

    assert follow_with(make_login(ada.key, "0" * 32, now)) == (401, "bad-login")
    assert follow_with(make_login(ada.key, ada.campaign, now - 90_000)) == (401, "wrong-clock")
    other = Key(bytes(32))
    other.public = ada.key.public
    assert follow_with(make_login(other, ada.campaign, now)) == (401, "bad-login")


def test_only_the_hosts_console_invites_and_only_a_gm_publishes(table):
    host, gm = table.console(), table.enter(table.invite("--role", "gm"))
    ada = table.phone("Ada")
    for phone, route in ((ada, "invite"), (ada, "publish"), (gm, "invite")):
        assert denied(phone.call, route, **READING[route]) == (403, "not-allowed")
    assert gm.call("publish") == {"receipt": table.host("receipt")["receipt"]}
    [invite] = host.call("invite", names=["Ada"])["invites"]
    assert invite["replaces"] and invite["qr"].startswith("data:image/svg+xml")
    assert table.enter(invite["url"]).seated > ada.seated


def test_a_seat_cannot_be_had_or_acted_for_through_the_route_for_requests(table):
    ada, bo = table.phone("Ada"), table.phone("Bo")
    [step] = bo.prepare(
        "Contest", name="Bo", ability="Charm", against="Ada", resist="Charm", stand=True
    )
    assert denied(ada.send, [bo.signed(step)]) == (403, "not-allowed")
    command = {"box": ada.key.box_public, "name": "Ada", "role": "gm"}
    [answer] = ada.send([ada.signed({"type": "seat.taken", "command": command})])
    assert answer["error"]["code"] == "no-seats-here"


def test_an_empty_folder_gets_its_campaign_from_the_console(cli):
    with running_table(cli) as table:
        line, wanted = table.line(), {"secret": "begin", "title": "Ball", "rules": "dicepool"}
        assert denied(line.call, "invitation", {"secret": "0-0"}) == (403, "no-campaign")
        assert denied(line.call, "start", wanted | {"secret": "x"}) == (403, "bad-invitation")
        assert denied(line.call, "start", wanted | {"rules": "chess"}) == (409, "unknown-rules")
        started = line.call("start", wanted)
        assert denied(line.call, "start", wanted) == (403, "bad-invitation")
        host = Phone(line, started["campaign"]).sit(started["secret"])
        host.play("AddCharacter", name="Ada")
        assert table.enter(host.call("invite", all=True)["invites"][0]["url"]).seated


def test_a_spare_invitation_does_not_come_back_to_life_with_a_dismissal(cli):
    cli("init Ball --rules dicepool")
    cli("character add Ada")
    with running_table(cli) as table:
        older, used, newer = (table.invite("Ada") for _ in range(3))
        table.enter(used)
        cli("dismiss Ada")
        for spare in (older, newer):
            with pytest.raises(Denied, match="invitation-used"):
                table.enter(spare)
        assert table.phone("Ada").seated
