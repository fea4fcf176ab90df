"""Seats and requests, with everyone honest."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from ledger import Ledger, Refused, create_key, import_log, load_key, moves
from ledger.campaign import snapshots
from ledger.remote.post import read_post
from projections import View
from tests.support import Cli
from tests.support.club import Club


def test_a_players_roll_is_joint_and_her_copy_shows_it(dice):
    post = dice.post(dice["Ada"], "roll Ada Perception Ride")
    result = dice.accept(post)
    [answer] = dice.update(dice["Ada"])["answers"]
    assert (result["grade"], result["pool"]) == ("joint", 5)
    assert (answer["fields"]["dice"], answer["by"]) == (result["dice"], "player")
    assert dice.update(dice["Ada"])["answers"] == []
    assert dice["Bram"]("verify", dice.export())["grades"]["joint"] == 1


def test_sending_a_request_again_gives_the_same_entry(dice):
    post = dice.post(dice["Ada"], "roll Ada Perception")
    first = dice.accept(post)
    assert dice.post(dice["Ada"], "roll Ada Perception") != post  # Its result has been shown.
    assert dice.accept(post) == first


def test_a_retry_before_the_answer_gives_the_same_request(dice):
    post = dice.post(dice["Ada"], "roll Ada Perception")
    assert dice.post(dice["Ada"], "roll Ada Perception") == post


def test_a_token_gives_the_same_request_even_after_its_answer(dice):
    first = dice.send(dice["Ada"], "roll Ada Perception --once t")
    assert dice.send(dice["Ada"], "roll Ada Perception --once t") == first


def test_requests_made_in_one_go_have_a_link_each(dice):
    posts = [dice.post(dice["Ada"], f"roll Ada --dice {n}") for n in (1, 2, 3)]
    assert [read_post(post)[0].draw.n for post in posts] == [1, 2, 3]
    results = dice.accept("".join(reversed(posts)))["results"]
    assert [(r["pool"], r["grade"]) for r in results] == [(1, "joint"), (2, "joint"), (3, "joint")]


def test_a_joint_lane_outlasts_the_session(dice):
    dice.host("session close")
    dice.host("session open")
    dice.host("cut otter")
    assert dice.send(dice["Ada"], "roll Ada Perception")["grade"] == "joint"


def test_a_blind_roll_is_joint_and_hidden_from_its_player(dice):
    result = dice.send(dice["Ada"], "roll Ada Perception --blind")
    assert (result["grade"], result["dice"]) == ("joint", None)
    assert dice["Ada"]("show outcomes --gm")["outcomes"][0]["dice"] is None
    assert len(dice.host("show outcomes --gm")["outcomes"][0]["dice"]) == 3


@pytest.mark.parametrize(
    ("version", "reach"),
    [(1, "the lane of Ada"), (2, "every lane that has no other player's word")],
)
def test_a_player_spends_resists_and_cuts(dice, reach):
    ada = dice["Ada"]
    dice.send(ada, "roll Ada Perception --modifier -3")
    assert dice.send(ada, "willpower spend Ada")["outcome"] == "barely"
    dice.host("check persuade Ada --by Guard --rolls 1")
    dice.host("roll Guard --dice 4 --reported 5,5,6,6 --check last")
    assert dice.send(ada, "willpower resist Ada 1")["status"] == "resisted"
    assert dice.send(ada, "cut heron")["text"] == f"The word “heron” cuts {reach}."
    assert "cuts the lanes of Ada and Bram." in dice.host("cut owl --for Ada --for Bram")["text"]


def test_a_gms_roll_for_a_keyed_player_waits_for_approval(dice):
    asked = dice.host("roll Ada Perception --modifier 1 --purpose listen")
    [waiting] = dice.host("show pending")["pending"]
    assert (asked["type"], waiting["kind"], waiting["who"]) == ("draw.asked", "approval", "Ada")
    assert [item["entry"] for item in dice.update(dice["Ada"])["approvals"]] == [asked["entry"]]
    result = dice.send(dice["Ada"], "approve last")
    assert (result["grade"], result["pool"], result["purpose"]) == ("joint", 4, "listen")
    assert dice.host("show pending")["pending"] == []


def test_going_ahead_without_a_player_shows_in_the_grade_and_the_story(dice):
    dice.host("roll Ada Perception")
    for result in (dice.host("approve last"), dice.host("roll Ada Perception --absent")):
        assert result["grade"] == "dealer"
        assert "The GM did this" in result["text"]
    assert dice.host("show pending")["pending"] == []


def test_a_voided_ask_waits_no_longer(dice):
    dice.host("roll Ada Perception")
    dice.host("void last --reason mistaken")
    dice.update(dice["Ada"])
    assert dice["Ada"].fails(3, "approve last --out -")["code"] == "unknown-entry"


# Beside the total and the outcome, version 2 claims the blind card, the outcome table and its row.
@pytest.mark.parametrize(("version", "claims"), [(1, 2), (2, 5)])
def test_a_deal_and_a_challenge_wait_and_are_joint(cards, claims):
    ada = cards["Ada"]
    cards.host("deal")
    assert cards.host("deal")["entry"] is None
    assert cards.send(ada, "approve last")["grade"] == "joint"
    cards.host("challenge Ada Stealth --difficulty 13 --draw")
    assert cards.send(ada, "approve last")["grade"] == "joint"
    assert ada("show outcomes")["outcomes"][0]["difficulty"] is None
    assert cards.host("verify --gm")["claims"] == {"proven": claims, "sealed": 0, "false": 0}


def test_a_new_seat_gets_its_sheet_and_hand_and_no_other(tmp_path):
    club = Club(tmp_path, "falkenstein", seated=False)
    club.host("deal")
    ada = club.seat("Ada", "join Ada")
    truth = club.host("show hands --gm")["hands"]
    for flags in ("", "--gm"):
        assert ada("show hands " + flags)["hands"] == {"Ada": truth["Ada"], "Bram": [None] * 4}
    assert ada("show hands --as Bram")["hands"]["Bram"] == [None] * 4
    ranks = [sheet["traits"]["Stealth"] for sheet in ada("show sheets")["sheets"]]
    assert ranks == [12, None, None]


def test_a_player_joins_as_all_her_characters(tmp_path):
    club = Club(tmp_path, "falkenstein", seated=False)
    for name in ("Ada", "Bram"):
        club.host(f"character set {name} --player Seat-1")
    club.seat("Ada", "join Bram")
    assert club.host("show seats")["seats"][1]["characters"] == ["Ada", "Bram"]


def test_a_player_contests_answers_banks_and_submits(cards):
    ada, bram = cards["Ada"], cards["Bram"]
    cards.host("deal --absent")
    cards.send(ada, "contest Ada Stealth --play best --against Bram --resist Perception --private")
    assert cards.send(bram, "answer last --draw")["grade"] == "joint"
    assert bram("show outcomes")["outcomes"][0]["cards"] == [None]
    assert bram("show outcomes")["outcomes"][0]["outcome"] is not None
    cards.send(ada, "bank Ada best")
    cards.host("session close")
    (ada.folder / "list.txt").write_text("Burgle the embassy.")
    entry = cards.send(ada, "action submit Ada list.txt --card-use burglary")["entry"]
    cards.update(bram)
    for person, sees in ((ada, True), (cards.host, True), (bram, False)):
        assert ("embassy" in person.text("log --gm --type actions.submitted")) == sees
    assert cards.entries()[entry]["body"]["request"]["key"] == ada("key show")["key"]
    assert b"embassy" not in ada.ledger.read_bytes()


def test_a_further_gm_sees_all_and_acts_by_request(cards):
    cards.host("deal --absent")
    gm = cards.seat("Second", "join --role gm Second")
    assert gm("show hands --gm")["hands"] == cards.host("show hands --gm")["hands"]
    assert gm("show hands")["hands"]["Ada"] == [None] * 4
    cards.send(gm, "character add Cook Charm=Great")
    assert cards.send(gm, "challenge Cook Charm --difficulty 12 --stand")["outcome"] == "push"
    assert cards.send(gm, "challenge Ada Charm --difficulty 5 --draw")["type"] == "draw.asked"
    assert cards.send(cards["Ada"], "approve last")["grade"] == "joint"
    assert cards.send(gm, "draw Ada --absent")["grade"] == "dealer"
    cards.send(gm, "challenge Cook Charm --difficulty 3 --draw")
    assert cards.send(gm, "challenge Cook Charm --difficulty 4 --redo last")["redo"] is not None
    assert gm.fails(3, "dismiss Ada --out -")["code"] == "not-allowed"
    assert gm("verify --gm")["claims"]["sealed"] == 0


def test_a_further_gm_is_kept_from_an_uncut_draw(dice):
    gm = dice.seat("Second", "join --role gm")
    dice.host("cut otter")
    dice.host("character add Cook")
    dice.update(gm)
    assert gm.fails(3, "roll Cook --dice 2 --out -")["code"] == "cut-needed"
    assert dice.send(gm, "roll Cook --dice 2 --uncut")["grade"] == "dealer"


def test_a_dismissed_key_gets_no_new_secrets_and_its_entries_stand(cards):
    ada = cards["Ada"]
    drawn = cards.send(ada, "draw Ada --hidden")
    cards.host("dismiss Ada")
    cards.host("deal Ada")
    cards.update(ada)
    assert ada("show hands --gm")["hands"]["Ada"] == [None] * 4
    assert ada("log --type card.drawn")["entries"][0]["fields"]["card"] is not None
    assert ada.fails(3, "draw Ada --out -")["code"] == "no-seat"
    assert (drawn["grade"], cards.host("verify")["grades"]["joint"]) == ("joint", 1)


def test_a_lost_key_is_replaced_in_the_open(cards):
    cards.host("deal --absent")
    new = Cli(cards.folder / "new")
    cards.update(new)
    assert new.fails(3, "join Ada")["code"] == "seat-taken"
    cards.host("dismiss Ada")
    cards.send(new, "join Ada")
    assert None not in new("show hands")["hands"]["Ada"]
    assert cards["Ada"].fails(1, "import", cards.export())["code"] == "seat-not-yours"


def test_a_copy_made_anew_goes_on_with_a_new_lane(dice):
    ada = dice["Ada"]
    dice.send(ada, "roll Ada Perception")
    ada.ledger.unlink()
    dice.update(ada)
    assert ada.fails(3, "roll Ada Perception --out -")["code"] == "renew-needed"
    dice.send(ada, "renew")
    assert dice.send(ada, "roll Ada Perception")["grade"] == "joint"


def test_a_copy_put_back_from_a_backup_goes_on_with_a_new_lane(dice):
    ada = dice["Ada"]
    backup = shutil.copy(ada.ledger, ada.folder / "backup")
    dice.send(ada, "roll Ada Perception")
    shutil.copy(backup, ada.ledger)
    dice.update(ada)
    assert ada.fails(3, "roll Ada Ride --out -")["code"] == "renew-needed"


def test_an_empty_deck_is_replaced_before_a_player_needs_it(cards):
    (cards.host.folder / "draws.txt").write_text("draw Guard\n" * 54)
    cards.host("run draws.txt")
    assert cards.send(cards["Ada"], "draw Ada")["grade"] == "joint"


def test_a_key_without_a_seat_cannot_play(dice):
    stranger = Cli(dice.folder / "stranger")
    stranger("key new")
    dice.update(stranger)
    assert stranger.fails(2, "roll Ada Ride --out -")["code"] == "wrong-key"
    assert dice["Ada"].fails(2, "roll Ada Ride")["code"] == "no-server"
    assert dice.host.fails(2, "roll Ada Ride --out -")["code"] == "host-key"


def test_the_host_can_see_who_asks_for_a_seat_and_turn_it_away(tmp_path):
    club = Club(tmp_path, "dicepool", seated=False)
    post = club.post(Cli(tmp_path / "someone"), "join --role gm")
    assert "EVERY secret" in club.accept(post, "--dry-run")["requests"][0]
    assert club.turns_away(post, "--no-seats")["code"] == "no-seats-here"
    assert len(club.host("show seats")["seats"]) == 1


def test_a_row_edited_in_the_hosts_database_gets_a_new_seat_no_secret(tmp_path):
    club = Club(tmp_path, "falkenstein", seated=False)
    club.host("run -", stdin="draw Guard\n" * 2 * snapshots.INTERVAL)
    post = club.post(Cli(tmp_path / "Ada"), "join Ada")
    with closing(sqlite3.connect(club.host.ledger)) as database, database:
        database.execute("DROP TRIGGER no_update")
        database.execute(
            "UPDATE stored_events SET state = CAST(replace(state, ?, ?) AS BLOB) "
            "WHERE topic = 'entry'",
            ('"to":[2]', '"to":[1]'),
        )
    assert club.host.fails(1, "accept -", stdin=post)["code"] == "ledger-damaged"


def test_redoing_a_roll_that_still_waits_asks_anew(dice):
    dice.send(dice["Ada"], "roll Ada Ride")
    dice.host("roll Ada Ride")
    dice.host("roll Ada Perception --fear --against-virtue Bravery:2 --redo last")
    [waiting] = dice.host("show pending")["pending"]
    assert "Perception, against Bravery for 2, against fear" in waiting["text"]
    assert dice.host("verify")["voided"] == {}


def test_a_player_can_read_the_private_draw_that_she_is_asked_for(cards):
    asked = cards.host("challenge Ada Charm --difficulty 9 --draw --private --purpose wink")
    assert (asked["total"], asked["outcome"], "wink" in asked["text"]) == (None, None, False)
    assert "Charm (“wink”)" in cards.update(cards["Ada"])["approvals"][0]["text"]
    cards.update(cards["Bram"])
    assert "wink" not in cards["Bram"].text("show pending")


def test_long_secrets_reach_a_new_seat_in_several_entries(dice):
    dice.host("roll Guard Ride --blind")
    dice.host("run -", stdin=f"rule last {'x' * 9000}\n" * 110)
    gm = dice.seat("Second", "join --role gm")
    assert len(gm("log --type secrets.delivered")["entries"]) > 1
    assert None not in gm("show outcomes --gm")["outcomes"][0]["rulings"]


def test_a_bot_joins_and_rolls_through_the_api(tmp_path):
    club = Club(tmp_path, "dicepool", seated=False)
    key, copy = create_key(tmp_path / "bot.pem"), tmp_path / "bot.ledger"
    import_log(club.export(), copy, key)
    with (
        Ledger.open(copy, key) as bot,
        Ledger.open(club.host.ledger, load_key(club.host.key)) as gm,
    ):
        join = bot.request(moves.Join(["Ada"]))
        with pytest.raises(Refused) as caught:
            gm.accept(join)
        assert caught.value.code == "no-seats-here"
        gm.accept(join, seats=True)
        import_log(club.export(), copy, key)
        roll = bot.request(moves.Roll("Ada", ["Ride"]))
        assert import_log(club.export(), copy, key).unanswered == [2]
        [played] = gm.accept(roll)
        assert import_log(club.export(), copy, key).unanswered == []
        assert next(View(bot).history(played.entry)).grade == "joint"


def test_a_keyed_character_changes_hands_only_after_a_dismissal(cards):
    cards.host("character set Ada --player Ann")
    cards.host("character set Ada --player ANN")
    cards.host("character set Guard --player Ann")
    for change in ("--player Carl", '--player ""', "--npc"):
        assert cards.host.fails(3, f"character set Ada {change}")["code"] == "seat-taken"
    cards.host("dismiss Ada")
    assert cards.host("character set Ada --player Carl")["entry"]


def test_a_shared_hand_goes_by_the_first_character_with_or_without_a_key(tmp_path):
    club = Club(tmp_path, "falkenstein", seated=False)
    for name in ("Ada", "Bram"):
        club.host(f"character set {name} --player Ann")
    club.seat("Ann", "join Bram")
    assert list(club.host("deal --absent")["hands"]) == ["Ada"]


def test_a_copy_tells_its_player_what_waits_for_her_alone(cards):
    contest = cards.host("contest Guard Fencing --stand --against Ada --resist Fencing")["entry"]
    cards.host("challenge Bram Charm --difficulty 5")
    assert [(p["entry"], p["kind"]) for p in cards.update(cards["Ada"])["pending"]] == [
        (contest, "answer")
    ]
    assert f"fairdeal answer {contest} CHOICE" in cards["Ada"].text("import", cards.export())


def test_a_copy_tells_of_a_check_that_several_may_roll_in(dice):
    check = dice.host("check extended --who Bram --who Ada --target 9 --rolls-total 2")["entry"]
    assert f"--check {check}" in dice["Ada"].text("import", dice.export())


def test_a_request_by_post_says_which_draw_was_signed(dice):
    dice.host("roll Ada Ride --purpose ford")
    dice.update(dice["Ada"])
    assert "signed for a roll of Ride" in dice["Ada"].text("approve last --out post.txt")


@pytest.mark.parametrize(("version", "reach"), [(1, "the lane of Cy."), (2, "every lane")])
def test_a_player_can_open_the_hand_of_her_retired_character(tmp_path, version, reach):
    club = Club(tmp_path, "falkenstein", seated=False, version=version)
    script = (
        "character set Ada --player Eve\ndeal\ncharacter retire Ada\ncharacter add Cy --player Eve"
    )
    club.host("run -", stdin=script)
    eve = club.seat("Eve", "join Cy")
    assert eve("show hands")["hands"]["Ada"] == club.host("show hands --gm")["hands"]["Ada"]
    assert eve("show seats")["seats"][1]["name"] == "Cy"
    assert eve.fails(3, "draw Ada --out -")["code"] == "retired"
    assert reach in club.send(eve, "cut heron")["text"]
