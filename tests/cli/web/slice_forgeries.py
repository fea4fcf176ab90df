"""A host who signs well and cheats once. Each forgery gives Ada's feed, and the entry at fault."""

import json

from ledger import moves as m
from ledger.chance.lanes import Draw, dice
from ledger.log.canonical import encode, tagged
from ledger.log.keys import fingerprint
from tests.support.players import Player
from tests.support.slices import Feed
from tests.support.tables import challenge, table

OTHER = tagged("other")
FORGERIES = {}


def forgery(code, *, in_evidence=None):
    """`in_evidence` is the fault of her saved evidence, if that can show one."""

    def note(forge):
        FORGERIES[forge.__name__] = forge, code, in_evidence
        return forge

    return note


def watched(rules):
    host, ada, bo = table(rules, "Ada", "Bo")
    return host, ada, bo, Feed(host, ada.key)


def rolled(**how):
    host, ada, _, feed = watched("dicepool")
    seq = ada.play(m.Roll("Ada", ["Ride"], **how))
    return feed, seq, host.body(seq)


def dealt():
    host, ada, bo, feed = watched("falkenstein")
    return host, ada, bo, feed, ada.approve(m.Deal(["Ada"]))


def answered(**choice):
    host, ada, _, feed, _ = dealt()
    seq = ada.play(m.Answer(host.play(challenge()), **choice))
    return feed, seq, host.body(seq)


def roll_again(feed, body):
    """Makes the dice follow from a draw that was changed."""
    draw = body["draw"]
    fields = (draw[name] for name in ("lane", "n", "link", "contribution", "who"))
    draw["dice"] = body["result"]["dice"] = dice(Draw(*fields).seed(feed.host.campaign), 3)


@forgery("wrong-request", in_evidence="wrong-request")
def other_command():
    feed, seq, body = rolled()
    body["command"]["purpose"] = "fall off"
    return feed, seq


@forgery("bad-request", in_evidence="bad-request")
def changed_request():
    feed, seq, body = rolled()
    body["command"]["purpose"] = body["request"]["command"]["purpose"] = "fall off"
    return feed, seq


@forgery("request-used", in_evidence="wrong-link")
def request_answered_twice():
    feed, _, body = rolled()
    return feed, feed.host.append("dice.rolled", **body)


@forgery("wrong-link", in_evidence="wrong-link")
def other_link():
    feed, seq, body = rolled()
    body["draw"]["link"] = OTHER
    roll_again(feed, body)
    return feed, seq


@forgery("wrong-contribution", in_evidence="wrong-contribution")
def other_contribution():
    feed, seq, body = rolled()
    body["draw"]["contribution"] = OTHER
    roll_again(feed, body)
    return feed, seq


@forgery("wrong-draw", in_evidence="wrong-draw")
def no_draw():
    feed, seq, body = rolled()
    del body["draw"]
    return feed, seq


@forgery("wrong-dice", in_evidence="wrong-dice")
def other_die():
    feed, seq, body = rolled()
    body["draw"]["dice"][0] = body["result"]["dice"][0] = body["draw"]["dice"][0] % 6 + 1
    return feed, seq


@forgery("wrong-result", in_evidence="wrong-result")
def other_successes():
    feed, seq, body = rolled()
    body["result"]["successes"] += 1
    return feed, seq


@forgery("wrong-result", in_evidence="wrong-result")
def other_outcome_of_a_roll():
    feed, seq, body = rolled()
    body["result"]["outcome"] = "stunning"
    return feed, seq


@forgery("wrong-result")
def result_that_cites_a_gap_to_escape_the_check():
    host, ada, _, feed = watched("dicepool")
    check = host.body(host.play(m.StartExtended(["Bo"], 3, rolls_each=2)))["result"]["check"]
    seq = ada.play(m.Roll("Ada", ["Ride"]))
    host.body(seq)["result"] |= {"check": check, "prior": check["entry"]}
    return feed, seq


@forgery("wrong-result")
def void_of_anothers_entry_that_takes_her_willpower():
    host, _, _, feed = watched("dicepool")
    feed.discreet = False
    seq = host.play(m.Void(host.play(m.Harm("Bo", health=1)), "mistaken"))
    host.body(seq)["result"] |= {"who": 1, "willpower": -3}
    return feed, seq


@forgery("wrong-blind", in_evidence="wrong-blind")
def other_blind_value():
    feed, seq, body = rolled(blind=True)
    body["draw"]["blind"]["rest"] = OTHER
    return feed, seq


@forgery("wrong-dice")
def pool_with_harm_that_she_never_had():
    host, _, _, feed = watched("dicepool")
    harm = host.play(m.Harm("Ada", health=1))
    host.play(m.Roll("Ada", ["Ride"]), m.Approve())
    host.body(harm)["command"]["health"] = host.body(harm)["result"]["health"] = 0
    return feed, host.last


@forgery("wrong-result")
def other_willpower():
    host, ada, _, feed = watched("dicepool")
    ada.play(m.Roll("Ada", ["Ride"], modifier=-3))
    seq = ada.play(m.SpendWillpower("Ada"))
    host.body(seq)["result"]["willpower"] = 0
    return feed, seq


@forgery("wrong-result")
def persuasion_that_gains_more_than_was_rolled():
    host, _, _, feed = watched("dicepool")
    seq = host.play(
        m.Roll("Guard", ["Ride"], check=host.play(m.StartPersuasion("Ada", "Guard", 3)))
    )
    host.body(seq)["result"]["check"]["sums"][0] += 1
    return feed, seq


@forgery("wrong-slots", in_evidence="wrong-slots")
def other_slot_of_her_own_deck():
    host, _, _, feed, seq = dealt()
    draw = host.body(seq)["draw"]
    old, new = draw["slots"][0], min({*range(54)} - {*draw["slots"]})
    text = json.dumps(host.body(seq)).replace(f'{draw["deck"]}:{old}"', f'{draw["deck"]}:{new}"')
    host.entries[seq]["body"] = json.loads(text)
    host.body(seq)["draw"]["slots"][0] = new
    return feed, seq


@forgery("bad-envelope", in_evidence="bad-envelope")
def missing_envelope():
    host, ada, _, feed, seq = dealt()
    envelopes = host.body(seq)["envelopes"]
    envelopes.remove(next(one for one in envelopes if one["to"] == fingerprint(ada.key.public)))
    return feed, seq


@forgery("bad-envelope")
def envelope_with_another_card():
    host, ada, _, feed, seq = dealt()
    card = host.body(seq)["result"]["cards"][0]
    with host.desk() as desk:
        true = desk.opening(card)
        desk.opening = lambda _: type(true)(card, true.salt, (true.value + 1) % 54)
        [false] = desk._envelopes(card, [desk.state.seats[ada.key.public]])
    envelopes = host.body(seq)["envelopes"]
    at = next(i for i, one in enumerate(envelopes) if (one["ref"], one["to"]) == (card, false.to))
    envelopes[at] = json.loads(encode(false))
    return feed, seq


def lying(choice, **says):
    host, ada, _, feed, _ = dealt()
    question = host.play(challenge())
    with host.lying(**says):
        return feed, ada.play(m.Answer(question, **choice))


@forgery("false-claim", in_evidence="false-claim")
def other_total():
    return lying({"stand": True}, total=6)


@forgery("false-claim", in_evidence="false-claim")
def other_outcome_than_was_fixed():
    return lying({"stand": True}, outcome="fumble")


@forgery("false-claim", in_evidence="false-claim")
def row_left_shut():
    return lying({"stand": True}, outcome_row="")


@forgery("false-claim", in_evidence="false-claim")
def other_blind_card():
    host, ada, _, feed, _ = dealt()
    question = host.play(challenge())
    signed, trial = ada.sign(m.Answer(question, draw=True)), ada.copy()
    true = trial.host.opening(trial.host.body(trial.send(signed))["claims"][0]["says"]["sealed"])
    with host.lying(blind_card=(true["value"] + 1) % 54):
        return feed, ada.send(signed)


@forgery("wrong-result", in_evidence="wrong-result")
def other_outcome_of_a_contest():
    host, ada, _, feed, _ = dealt()
    opened = ada.play(m.Contest("Ada", "Stealth", "Guard", "Stealth", stand=True))
    seq = host.play(m.Answer(opened, stand=True))
    host.body(seq)["result"]["outcome"] = "fumble"
    return feed, seq


def contested(change):
    host, _, _, feed = watched("falkenstein")
    seq = host.play(m.Contest("Guard", "Stealth", "Ada", "Stealth", stand=True))
    change(host.body(seq), host.body(seq)["result"]["sides"][1]["basis"])
    return feed, seq


@forgery("wrong-result")
def rank_that_is_not_hers():
    return contested(lambda _, basis: basis.pop("rank"))


@forgery("wrong-result")
def suit_that_is_not_the_abilitys():
    return contested(lambda _, basis: basis.update(suit="hearts"))


@forgery("wrong-result")
def wrong_rank_in_a_follow_up_of_what_she_never_saw():
    def change(body, basis):
        body["command"]["follows"] = unseen
        del basis["rank"]

    feed, _ = contested(lambda *_: None)
    unseen = min({*range(feed.host.last)} - {*feed.seqs})
    return contested(change)


@forgery("not-in-hand", in_evidence="false-claim")
def card_that_she_does_not_hold():
    host, ada, _, feed, hand = dealt()
    card = ada.host.body(ada.play(m.Bank("Ada", "best")))["command"]["card"]
    seq = host.play(challenge(play=["best"]))
    played = host.body(seq)["command"]["choice"]["cards"][0]
    assert card in host.body(hand)["result"]["cards"]
    host.entries[seq]["body"] = json.loads(json.dumps(host.body(seq)).replace(played, card))
    return feed, seq


@forgery("seat-taken")
def seat_taken_beside_hers():
    host, _, _, feed = watched("dicepool")
    twin = host.copy()
    request = Player(twin, "thief")
    dismissal = twin.play(m.Dismiss("Ada"))
    signed = request.resigned(request.sign(m.Join(["Ada"])), head=feed.head)
    body = twin.body(request.send(signed))
    body["lanes"][0]["lane"] = f"lane-{dismissal}-0"
    return feed, host.append("seat.taken", **body)


@forgery("wrong-lanes")
def her_lane_replaced():
    host, ada, _, feed = watched("dicepool")
    seq = host.play(m.CloseSession(), m.OpenSession())
    lane = host.body(seq)["lanes"][0]
    del lane["owner"]
    lane |= {"seat": ada.key.public, "theirs": OTHER}
    return feed, seq


def withholding(feed, hidden):
    feed.follow(without=[hidden])
    return feed, feed.host.last


@forgery("missing-link", in_evidence="missing-link")
def her_own_roll_withheld():
    _, ada, _, feed = watched("dicepool")
    first = ada.play(m.Roll("Ada", ["Ride"]))
    ada.play(m.Roll("Ada", ["Ride"]))
    return withholding(feed, first)


@forgery("missing-link", in_evidence="missing-link")
def roll_in_her_name_withheld():
    host, _, _, feed = watched("dicepool")
    first = host.play(m.Roll("Ada", ["Ride"], absent=True))
    host.play(m.Roll("Ada", ["Ride"], absent=True))
    return withholding(feed, first)


@forgery("entry-withheld")
def void_of_what_was_withheld():
    host, _, _, feed = watched("dicepool")
    first = host.play(m.Harm("Ada", health=1))
    host.play(m.Void(first, "mistaken"))
    return withholding(feed, first)


def later_night(move):
    """Her phone joins a night after she got her hand and pool, and then she makes this move."""
    [host] = table("freeform")
    host.play(m.AddDeck("Omens", ["Fox", "Owl"]), m.DealCards(["Ada"], cards=2))
    host.play(m.GiveCards("Ada", ["Owl"], "Bo"), m.SetPool("Ada", "HP", 9))
    host.play(m.ChangePool("Ada", "HP", spend=4), m.CloseSession(), m.OpenSession())
    ada = Player.seated(host, "Ada")
    feed = Feed(host, ada.key)
    seq = ada.play(move)
    return feed, seq, host.body(seq)


@forgery("wrong-result", in_evidence="wrong-result")
def other_die_kept():
    feed, seq, body = later_night(m.RollDice("Ada", "2d20kh"))
    [dropped] = body["result"]["dropped"]
    body["result"] |= {"dropped": [1 - dropped], "total": body["result"]["dice"][dropped]}
    return feed, seq


@forgery("wrong-dice", in_evidence="wrong-dice")
def other_d20():
    feed, seq, body = later_night(m.RollDice("Ada", "d20"))
    die = 21 - body["result"]["total"]
    body["draw"]["dice"], body["result"] = [die], {"dice": [die], "total": die}
    return feed, seq


@forgery("wrong-result")
def pool_that_shrank_overnight():
    feed, seq, body = later_night(m.ChangePool("Ada", "HP", spend=1))
    body["result"]["pool"]["value"] = 1
    return feed, seq


@forgery("not-in-hand")
def play_of_a_card_that_she_gave_away():
    feed, seq, body = later_night(m.PlayCards("Ada", ["Fox"]))
    host = feed.host
    [ref] = host.state.hands[2]
    body |= {"command": {"who": 1, "refs": [ref]}, "openings": [host.opening(ref)]}
    del body["request"]
    return feed, seq


def forged(name):
    forge, code, in_evidence = FORGERIES[name]
    feed, seq = forge()
    if feed.head.size <= seq:
        feed.follow(honest=False)
    return feed, (code, seq), in_evidence and (in_evidence, seq)
