"""Freeform's commands, and the names that it shares with other games."""

import pytest

from cli.formats.card_lists import read_cards
from ledger import Unreadable


@pytest.fixture
def keep(cli):
    cli("init Keep --rules freeform")
    cli("run -", stdin="character add Ann Dex=3 Attack=d20+Dex\ncharacter add Bo")
    return cli


def test_the_spellings_and_their_fields(keep):
    rolled = keep("roll Ann -2d20kh1 + Dex < -7 --reported 3,15 --purpose -ish")
    assert [rolled[field] for field in ("dice", "total", "outcome", "purpose")] == [
        *([3, 15], -12, "success", "-ish")
    ]
    assert keep("roll Ann 2dF --reported -1,0")["total"] == -1
    (keep.folder / "loot.txt").write_text("3x Goblin\n")
    keep("deck add loot --cards loot.txt")
    assert keep("deal Ann Bo --deck loot --cards 1")["hands"] == {"Ann": [None], "Bo": [None]}
    assert keep("draw Ann --deck loot --hidden --as Ann")["card"] == "Goblin"
    keep("run -", stdin="give Ann goblin --to Bo\nplay Bo goblin goblin\ndiscard Ann goblin")
    assert keep("show hands")["hands"] == {}
    changes = ("--set 5 --max 6", "--spend 4", "--gain 9")
    assert [keep(f"pool Ann HP {change}")["value"] for change in changes] == [5, 1, 6]
    assert keep.fails(2, "pool Ann HP --set 1 --gain 1")["code"] == "usage"
    assert keep.text("show pool Ann hp").endswith("Ann has 6 of 6 HP.\n")
    assert keep("verify --gm")["ok"]


def test_a_wrong_roll_is_pointed_at(keep):
    ran = keep.run("roll Ann 2d6+*3")
    assert ran.code == 2 and ran.err.endswith("\n  2d6+*3\n      ^\n")


def test_odds_need_no_campaign_unless_they_name_a_sheet(cli):
    assert cli("odds 2d6 >= 7")["success"] == pytest.approx(21 / 36)
    assert cli("odds --dice 3")["pool"] == 3
    assert cli.fails(2, "odds Dora Dexterity")["code"] == cli.fails(2, "show hands")["code"]
    assert "estimate" in cli.text("odds 2d6!kh1") and "estimate" not in cli.text("odds 2d6!")
    cli("init Keep --rules freeform")
    cli("character add Ann Dex=3 Attack=d20+Dex")
    assert cli("odds Ann Attack")["mean"] == 13.5


def test_a_shared_name_goes_to_the_campaigns_own_game(cli):
    for rules in ("freeform", "dicepool", "falkenstein"):
        cli(f"init Test --rules {rules} --ledger {rules}.ledger")
        cli(f"character add Ann --ledger {rules}.ledger")
    assert "total" in cli("roll Ann 2d6 --ledger=freeform.ledger")
    assert "successes" in cli("--ledger dicepool.ledger roll Ann --dice 2")
    assert cli.fails(3, "roll Ann 2d6 --ledger falkenstein.ledger")["code"] == "wrong-game"
    assert cli.fails(3, "pool Ann HP --set 1 --ledger dicepool.ledger")["code"] == "wrong-game"
    cli("export log.jsonl --ledger freeform.ledger")
    assert cli("odds Ann d6 --ledger log.jsonl")["name"] == "Ann"
    assert "--fear" not in cli.text("roll --help --ledger freeform.ledger")
    assert all(word in cli.text("roll --help") for word in ("--fear", "EXPRESSION"))


@pytest.mark.parametrize(
    "saved",
    [
        b"Goblin\n\n# treasure\nSword, rusty\nGoblin\n",
        b"2x Goblin\r\nSword, rusty\r\n",
        "Goblin ×2\nSword, rusty".encode("utf-16"),
        b'Card\nGoblin\nGoblin\n"Sword, rusty"\n',
        b'\xef\xbb\xbfCard,Copies\nGoblin,2\n"Sword, rusty",\nDragon,0\n',
        b"My deck;;\nQty;Name;Notes\n2,0;Goblin;small\n1;Sword, rusty;\n;;\n",
        b'```csv\nCard,Count\nGoblin,2\n"Sword, rusty",1\nTotal,3\n```\n',
        b"Goblin\t2\nSword, rusty\t1\n",
        b'2,Goblin\n1,"Sword, rusty"\n',
    ],
)
def test_a_list_of_cards_as_people_save_it(tmp_path, saved):
    (tmp_path / "cards").write_bytes(saved)
    assert sorted(read_cards(str(tmp_path / "cards"))) == ["Goblin", "Goblin", "Sword, rusty"]


def test_a_comma_in_one_cards_name_makes_no_table(tmp_path):
    (tmp_path / "cards").write_text("2x Goblin\nRansom of 2,500\n")
    assert read_cards(str(tmp_path / "cards")) == ["Goblin", "Goblin", "Ransom of 2,500"]


def test_a_restored_ledger_gets_its_lanes_while_a_hidden_card_is_held(keep):
    keep("run -", stdin="session open\ndeck add fate\ndeal Ann")
    keep("export log.jsonl")
    keep("import log.jsonl --ledger restored.ledger")
    assert keep("shuffle --ledger restored.ledger")["type"] == "lanes.committed"


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"\n# nothing\n", "no cards"),
        (b"Card,Copies\n", "no cards"),
        (b"Card,Copies\nGoblin,two\n", "line 2, the copies"),
        (b"Goblin,2\nOrc,two\nElf,1\n", "line 2, the copies"),
        (b"Card,Copies\n,2\n", "Line 2 needs"),
        (b"600x Goblin\n600x Orc\n", "1,000 cards"),
        (b"PK\x03\x04", "Save it as CSV"),
    ],
)
def test_a_list_that_cannot_be_read_names_the_cause(tmp_path, saved, cause):
    (tmp_path / "cards").write_bytes(saved)
    with pytest.raises(Unreadable, match=cause):
        read_cards(str(tmp_path / "cards"))
