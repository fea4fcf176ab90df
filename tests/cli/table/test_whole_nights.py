"""A night of each game, from an empty folder to the published log, through the pages alone."""

from urllib.parse import urlsplit

import pytest

from tests.support import Cli

expect = pytest.importorskip("playwright.sync_api").expect

from tests.cli.table.console_page import ConsolePage  # noqa: E402
from tests.cli.table.player_page import PlayerPage  # noqa: E402
from tests.cli.table.room import Room, publishing  # noqa: E402

BALL = """\
Name,NPC,Charm,Stealth,Perception,Fencing
Zoë d’Arc,,Good,Great,,
Rupert,,,,Good,Great
Gräfin Anneliese von Hohenzollern-Sigmaringen,,Exceptional,,,Poor
李明,,,Good,Good,
Tom,,Poor,,,Good
Una,,,,Great,
Guard,yes,,,Good,Good
"""
MANOR = """\
Name,NPC,Wits,Occult,Stealth,Persuasion,Curiosity,Willpower,Quirk
Zoë d’Arc,,3,2,1,,3,2,hums
Rupert,,2,1,1,,3,3,counts
Gräfin Anneliese von Hohenzollern-Sigmaringen,,2,1,1,,3,2,sighs
李明,,3,1,2,,3,2,paces
Tom,,2,1,1,,3,3,winks
Una,,2,1,3,,3,2,knits
Abbot,yes,2,,2,3,,,
"""


@pytest.fixture
def room(browser, tmp_path):
    with Room(browser, tmp_path) as room:
        yield room


def shows(room, player, entry_type):
    """The fields of the latest such entry, once it is this player's latest result."""
    entry = room.log(entry_type)[-1]
    expect(player.latest).to_have_attribute("data-key", f"result {entry['entry']}")
    return entry["fields"]


def test_a_night_of_falkenstein(room):
    gm, second = room.begin("Castle Falkenstein", BALL)
    zoe, rupert, countess, li, tom, una = room.players.values()
    names = list(room.players)
    room.open_the_night(gm)
    second.act("Deal")
    hands = {player: player.hand() for player in room.players.values()}
    dealt = room.host("show hands --gm")["hands"]
    assert [sorted(hand) for hand in hands.values()] == [sorted(dealt[name]) for name in names]

    # Three contests are open at once, and are answered in another order.
    zoe.touch = rupert.touch = True
    zoe.challenge("Rupert", "Stealth", "Perception", hands[zoe][:1], private=True)
    countess.challenge("李明", "Charm", "Courage", "draw", purpose="a waltz")
    tom.challenge("Una", "Fencing", "Fencing", "stand")
    for attacker, defender, choice in (
        (tom, una, hands[una][:2]),
        (zoe, rupert, "draw"),
        (countess, li, "draw"),
    ):
        defender.answer(choice)
        fields = shows(room, attacker, "challenge.answered")
        for player in (attacker, defender):
            totals = [f"total {fields[side]}".replace("-", "−") for side in ("total", "difficulty")]
            expect(player.latest.locator(".total")).to_have_text(totals)
    zoe.touch = rupert.touch = False
    assert (zoe.hand(3), una.hand(2)) == (hands[zoe][1:], hands[una][2:])

    # Both GMs have a form open while the command line writes.
    gm.press("Challenge", gm.go("Now").locator("#quick"))
    gm.fill({"Who": "Tom", "Ability": "Charm"}, "Good")
    second.press("Challenge", second.go("Now").locator("#quick"))
    second.fill({"Who": "Una", "Ability": "Perception"}, "Great", "Draw", "Private")
    room.host("character add Cook Charm=Good --npc")
    room.host("challenge 李明 Stealth --difficulty 9")
    second.confirm()
    gm.confirm()
    tom.answer("draw")
    una.approve()
    li.answer(hands[li][:1])
    expect(tom.latest.locator(".label")).to_have_text("Checked")

    # NPCs on both sides, one of them from the command line.
    sides = {"Who": "Guard", "Ability": "Fencing", "Against": "Rupert", "Resists with": "Fencing"}
    second.act("Contest", sides, "Draw")
    rupert.answer(hands[rupert][:1])
    zoe.challenge("Cook", "Charm", "Charm", "draw")
    gm.waiting("Cook", "Answer")
    gm.confirm("Draw")
    shows(room, zoe, "challenge.answered")
    gm.act("Draw", {"For": "Gräfin"})
    countess.approve()

    tom.page.reload()
    tom.bank(hands[tom][0])
    second.act("Close the night")
    tom.submit_actions("Burgle the embassy.", "On the safe.")
    una.submit_actions("Read the papers.\nSleep.")
    gm.secrets(True)
    gm.character("Tom", "Resolve an action")
    expect(gm.drawer).to_contain_text("Burgle the embassy.")
    gm.confirm({"Ability": "Stealth"}, "Good", "Use the banked")
    assert shows(room, tom, "action.resolved")["cards"] == hands[tom][:1]
    gm.act("Random events")
    gm.waiting("Rupert's random event", "Give a ruling")
    gm.confirm({"What happens": "A cousin dies."})

    room.audit(gm)
    assert room.draws() == {
        "joint": {
            "hand.dealt": 6,
            "contest.opened": 2,
            "challenge.answered": 3,
            "challenge.made": 1,
            "card.drawn": 1,
        },
        "cut": {"contest.opened": 1, "challenge.answered": 1, "event.drawn": 6},  # The GMs' draws.
    }


def test_a_night_of_the_dice_pool(room):
    gm, second = room.begin("Dice pool", MANOR)
    zoe, rupert, countess, li, tom, una = room.players.values()
    room.open_the_night(second)

    def shows_its_dice(player):
        assert shows(room, player, "dice.rolled")["dice"] == player.dice()
        expect(player.latest.locator(".label")).to_have_text("Checked")

    gm.act("Check", "Zoë", "Rupert", *["Successes needed: more"] * 7)  # Too many for two rolls.
    zoe.touch = True
    zoe.roll("Wits", "Occult", virtue="Curiosity", helpers=[("Tom", "Occult")], in_check=True)
    zoe.touch = False
    shows_its_dice(zoe)
    rupert.roll("Wits", in_check=True, purpose="the cipher")
    shows_its_dice(rupert)
    second.waiting("of 12", "End")
    second.confirm()

    # An empty pool fails, so there is always something to spend willpower on.
    second.act("Harm", {"Who": "Gräfin"}, "Health: more")
    countess.roll("Wits", virtue="Curiosity", against=True)
    countess.spend_willpower()
    expect(countess.page.locator("#condition")).to_contain_text("Willpower 1 of 2")
    countess.roll("Wits", "Occult")
    shows_its_dice(countess)

    gm.act("Roll", {"Who": "李明", "Trait": "Wits", "Second trait": "Stealth"})
    room.host("roll Una Stealth")
    for player in (li, una):
        player.approve()
        shows_its_dice(player)

    # A phone lends its chance to an NPC's roll against it. The second is too large to fail.
    gm.act("Roll", {"Who": "Abbot", "Trait": "Wits", "Against": "李明"})
    shows_its_dice(li)
    second.act(
        "Check", "Persuasion", {"Persuader": "Abbot", "Persuades": "Tom"}, *["Rolls: less"] * 2
    )
    room.host("roll Abbot Persuasion --modifier 57 --check last --with Tom")
    tom.resist(1)
    expect(tom.page.locator("#condition")).to_contain_text("Willpower 2 of 3")

    gm.act("Check", "Chase", {"Quarry": "Una"}, "Abbot")
    una.page.reload()
    una.roll("Stealth", in_check=True)
    shows_its_dice(una)
    gm.act("Roll", {"Who": "Abbot", "Trait": "Stealth"}, "Blind")
    tom.roll("Wits")
    shows_its_dice(tom)
    gm.character("Tom", "Sleep")
    gm.confirm()
    expect(tom.page.locator("#condition")).to_contain_text("Willpower 3 of 3")
    second.act("Close the night")

    room.audit(gm)
    assert room.draws() == {
        "joint": {"dice.rolled": 9},
        "cut": {"dice.rolled": 1},
    }  # The blind one.


def test_pages_that_someone_else_publishes_play_at_the_table(room, tmp_path):
    for line in ("init Manor --rules dicepool", "character add Ada Wits=3"):
        room.host(line)
    Cli(tmp_path / "site")("app --out public/game")
    with publishing(tmp_path / "site") as root:
        room.open("--app", site := f"{root}game/")
        gm = ConsolePage(room.phone(site, room.table.url)).join(room.table.gm_url)
        ada = PlayerPage(room.phone(site, room.table.url)).join(gm.invite("Ada"))
        room.players["Ada"] = ada
        room.open_the_night(gm)
        ada.page.reload()
        ada.roll("Wits")
        assert shows(room, ada, "dice.rolled")["dice"] == ada.dice()
        room.audit(gm)
        assert room.draws() == {"joint": {"dice.rolled": 1}}
        assert gm.page.url.startswith(site) and ada.page.url.startswith(site)
        ada.go("More")
        table = urlsplit(room.table.url).netloc
        expect(ada.page.get_by_role("main")).to_contain_text(f"talks to the GM's table at {table}")
