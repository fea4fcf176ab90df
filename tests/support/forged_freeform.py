"""A forgery for each check that freeform adds. Each is of its log's last entry, unless it says so.

Where it can, a forgery has the result that its command would give, so that no other check fails.
"""

from contextlib import ExitStack
from functools import cache
from unittest import mock

from ledger import limits
from ledger import moves as m
from ledger.chance.decks import locate
from ledger.log.canonical import tagged
from ledger.rules.freeform import decks
from ledger.rules.freeform.expressions import Expression
from tests.support.forgery import Forger
from tests.support.players import Player

CASES = {}
ADA, BO, GUARD = 1, 2, 3
VAST, LONG = limits.NUMBER + 1, "a" * (limits.TEXT + 1)
OMENS = m.AddDeck("Omens", ["Fox", "Owl", "Key"])
OPEN, HIDDEN = m.DrawCard("Ada"), m.DrawCard("Ada", hidden=True)
ALL = m.DealCards(["Ada"], cards=3, face_up=True)
HP = m.SetPool("Ada", "HP", 5, max=6)
SPEND, VOID = m.ChangePool("Ada", "HP", spend=2), m.Void("last", "A slip.")
PLAY, GIVE = m.PlayCards("Ada", ["Fox"]), m.GiveCards("Ada", ["Fox"], "Bo")


def case(name, code, forge, *args, **more):
    def forged():
        host = forge(*args, **more)
        return host if isinstance(host, tuple) else (host, {"entry": host.last})

    file = f"freeform-{name}.jsonl"
    CASES[file] = forged, {"file": file, "code": code}


@cache
def _cast():
    cast = m.AddCharacter("Ada", {"Dex": 3}), m.AddCharacter("Bo")
    return Forger.new("freeform", *cast, m.AddCharacter("Guard", npc=True))


def played(*moves):
    host = _cast().copy()
    host.play(*moves)
    return host


def edited(moves, **changes):
    """The last entry gets a value, or a function of the old one, at each path. None removes it."""
    host = moves if isinstance(moves, Forger) else played(*moves)
    for path, value in changes.items():
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("__"))
        holder = host.body()
        for step in steps:
            holder = holder[step]
        if value is None:
            del holder[last]
        else:
            holder[last] = value(holder[last]) if callable(value) else value
    return host


def stepped(moves, entry_type, command, *patches):
    """What a host gets whose own copy of the rules is so patched."""
    host = played(*moves)
    with ExitStack() as stack:
        for patch in patches:
            stack.enter_context(mock.patch.object(*patch))
        with host.desk() as desk:
            desk.step(desk.ruleset.command(entry_type, command))
    return host


def appended(moves, entry_type, command, **body):
    host = played(*moves)
    host.append(entry_type, command, **body)
    return host


def after(moves, between):
    """The last move's entry, made before other moves and logged after them."""
    host = played(*moves)
    entry = host.entries.pop()
    host.play(*between)
    host.entries.append(entry)
    return host


def roll(expression, name="Ada", **how):
    return [m.RollDice(name, expression, **how)]


def d(count, sides, **more):
    return {"term": "dice", "count": count, "sides": sides, **more}


def unchecked(reported, *terms, **more):
    command = {"who": ADA, "expression": {"terms": [*terms], **more}, "reported": reported}
    return stepped([], "dice.rolled", command, (Expression, "check", lambda _: None))


def flipped(dice):
    return [3 - dice[0], *dice[1:]]


def other_die(*moves, source="draw"):
    host = edited(moves, **{f"{source}__dice": flipped}, result__dice=flipped)
    return edited(host, result__total=sum(host.body()["result"]["dice"]))


def explosion(change):
    """Of twelve coins, some explode."""
    host = edited(roll("12d2!"), draw__dice=change, result__dice=change)
    dice = host.body()["draw"]["dice"]
    return edited(host, draw__sides=[2] * len(dice), result__total=sum(dice))


case("die", "wrong-dice", other_die, *roll("3d2"))
case("sides", "wrong-dice", edited, roll("d6"), draw__sides=[8])
case("shown-die", "wrong-result", edited, roll("3d2"), result__dice=flipped)
KEPT = roll("3d6kh2", reported=[1, 4, 5])
case("kept-die", "wrong-result", edited, KEPT, result__dropped=[2], result__total=5)
case("explosion-added", "wrong-dice", explosion, lambda dice: [*dice, 1])
case("explosion-left-out", "wrong-dice", explosion, lambda dice: dice[:12])
case("total", "wrong-result", edited, roll("d20+Dex"), result__total=lambda total: total + 1)
case("target", "wrong-result", edited, roll("d6>9"), result__target=7)
case("outcome", "wrong-result", edited, roll("d6>9"), result__outcome="success")
case("redone-die", "wrong-dice", other_die, *roll("d2"), *roll("2d2", redo="last"), source="redo")

D6 = d(1, 6)
case("roll-too-long", "bad-dice", unchecked, [1], D6, *["neg"] * limits.TERMS)
REAL = roll("d6", reported=[1])
case("two-sums", "bad-dice", edited, REAL, command__expression__terms=[D6, 1])
case("sign-without-a-value", "bad-dice", edited, REAL, command__expression__terms=[D6, "+"])
case("target-without-a-comparison", "bad-dice", unchecked, [1], D6, target=[1])
case("roll-of-no-dice", "bad-dice", unchecked, [], 20)
case("too-many-dice", "out-of-range", unchecked, [1] * 1001, d(1000, 2), D6, "+")
case("empty-group", "out-of-range", unchecked, [1], d(0, 6), D6, "+")
case("one-sided-die", "out-of-range", unchecked, [1], d(1, 1))
case("too-many-sides", "out-of-range", unchecked, [1], d(1, limits.SIDES + 1))
case("six-sided-fate-die", "bad-dice", unchecked, [1], d(1, 6, fudge=True))
case("exploding-fate-die", "bad-dice", unchecked, [1], d(1, 3, fudge=True, explode=True))
case("no-die-dropped", "bad-dice", unchecked, [1], d(1, 6, keep=["dl", 0]))
case("vast-keep", "out-of-range", unchecked, [1], d(1, 6, keep=["kh", VAST]))
case("every-die-dropped", "bad-dice", unchecked, [1], d(1, 6, keep=["dl", 1]))
case("divisor-that-may-be-zero", "bad-dice", unchecked, [4], 6, D6, 3, "-", "/")
case("vast-sum", "bad-dice", unchecked, [1], D6, 10**6, "*", 10**6, "*")
case(
    "blank-name-in-a-roll",
    "bad-name",
    edited,
    roll("d6+Dex"),
    command__expression__terms__1__name=" ",
)
case("vast-number", "out-of-range", unchecked, [1], D6, VAST, "+")
case(
    "old-number",
    "sheet-changed",
    after,
    roll("d6+Dex", reported=[1]),
    [m.SetCharacter("Ada", {"Dex": 1})],
)

case("too-few-real-dice", "wrong-report", edited, REAL, command__expression__terms__0__count=2)
case("too-many-real-dice", "wrong-report", edited, REAL, command__reported=[1, 1])
case(
    "real-seven",
    "wrong-report",
    edited,
    REAL,
    command__reported=[7],
    result={"dice": [7], "total": 7},
)
case("blind-real-dice", "bad-blind", edited, REAL, command__blind=True)
case(
    "loan-to-a-player",
    "bad-loan",
    edited,
    roll("d6"),
    command__opponent=BO,
    names=[[ADA, "Ada"], [BO, "Bo"]],
)
case(
    "loan-to-real-dice",
    "bad-loan",
    edited,
    roll("d6", "Guard", reported=[1]),
    command__opponent=ADA,
)
case(
    "open-redo-called-blind",
    "bad-redo",
    edited,
    [*roll("d6"), *roll("d8", redo="last")],
    command__blind=True,
)
BLIND = roll("d6", blind=True)
case(
    "blind-claim-of-other-dice",
    "wrong-claim",
    edited,
    BLIND,
    claims__0__expression__terms=[d(1, 4)],
)


def real_dice_drawn_again():
    host = played(*REAL, VOID)
    redone = host.find("dice.rolled")
    host.play(*roll("d6"))
    return edited(host, command__redo=redone)


def redo_of_a_roll_that_stands():
    host = played(*roll("d6"), *roll("d8", redo="last"))
    del host.entries[host.find("entry.voided")]
    return host


def false_blind_dice():
    host = played()
    with host.lying(blind_roll=[7]):
        seq = host.play(*BLIND)
    host.play(m.Reveal([seq]))
    return host, {"entry": seq}


case("real-dice-drawn-again", "bad-redo", real_dice_drawn_again)
case("redo-of-a-roll-that-stands", "bad-redo", redo_of_a_roll_that_stands)
case("blind-dice", "false-claim", false_blind_dice)


def refused(move, **changes):
    host = played()
    Player.seated(host, "Ada").play(move, veto="No.")
    return edited(host, **changes)


def signed_for_other_dice():
    host = played()
    ada = Player.seated(host, "Ada")
    request = ada.sign(*roll("d6"))
    ada.send(request)
    request.draw.stakes.terms = [tagged("expression", {"terms": [d(1, 20)]})]
    return with_request(host, ada.resigned(request))


def with_request(host, request):
    entry = host.entries.pop()
    host.append(entry["type"], **entry["body"] | {"request": request})
    return host


def by_a_player(move):
    """A GM's entry, with her request for it."""
    host = played()
    ada = Player.seated(host, "Ada")
    request = ada.sign(m.Renew())
    entry = host.entries[host.play(move)]
    wanted = {"type": entry["type"], "command": entry["body"]["command"]}
    return with_request(host, ada.resigned(request, **wanted))


case("refusal-without-dice", "wrong-dice", refused, *roll("d6"), draw__dice=None, draw__sides=None)
case("refusal-left-blind", "missing-opening", refused, *BLIND, openings=None)
case("signed-for-other-dice", "stakes-changed", signed_for_other_dice)
case("real-dice-from-a-player", "not-allowed", by_a_player, *REAL)
case("pool-set-by-a-player", "not-allowed", by_a_player, HP)
case("deck-added-by-a-player", "not-allowed", by_a_player, OMENS)


def deal_to_herself():
    """Her request is for the deal that the GM could have asked of her."""
    host = played(OMENS)
    ada = Player.seated(host, "Ada")
    request = ada.sign(m.Approve(host.play(m.DealCards("Ada", cards=2))))
    ada.send(request)
    del host.body()["asked"]
    return with_request(host, ada.resigned(request, asked=None))


case("deal-to-herself", "not-allowed", deal_to_herself)


def sheet(*values):
    return appended([], "character.changed", {"who": BO, "sheet": {"values": values}})


case("nameless-number", "bad-name", sheet, [" ", 1])
case("number-like-another", "name-taken", sheet, ["Dex", 1], ["Dex ", 9])
case("vast-number-on-a-sheet", "out-of-range", sheet, ["Dex", VAST])
case("empty-saved-roll", "out-of-range", sheet, ["Attack", ""])
case("crowded-sheet", "too-many", sheet, *([f"n{n}", 1] for n in range(limits.TRAITS + 1)))


def deck(name, faces, *patches, before=()):
    return stepped(before, "deck.added", {"name": name, "faces": faces}, *patches)


def shuffled_regardless(*moves):
    """The host lists what is left, by what he knows of the hidden cards."""
    host = played(*moves)
    [ref] = host.state.hands[ADA]
    held = OMENS.cards[host.opening(ref)["value"]]
    with mock.patch.object(decks, "face_up", lambda past, ref: held):
        host.play(m.Shuffle())
    return host


def shuffle_of_nothing():
    host = played(OMENS, ALL)
    made = {"deck": f"deck-{host.last + 1}", "by_slot": [], "by_card": []}
    made = {**host.body(host.find("deck.added"))["deck"], **made}
    del made["cards"]
    result = {"out": sorted(host.state.hands[ADA])}
    host.append("deck.shuffled", {"name": "Omens"}, result=result, deck=made)
    return host


def other_slot():
    host = played(OMENS, OPEN)
    name, _, slot = locate(host.body()["result"]["cards"][0])
    ref = f"{name}:{(slot := (slot + 1) % 3)}"
    return edited(host, openings=[host.opening(ref)], draw__slots=[slot], result__cards=[ref])


def short_draw():
    cut = dict.fromkeys(("openings", "draw__slots", "result__cards"), lambda all: all[:1])
    return edited([OMENS, ALL], **cut)


def draw(count, *patches, before=(OMENS,)):
    return stepped(before, "cards.drawn", {"who": ADA, "deck": "Omens", "count": count}, *patches)


def draw_from_an_empty_deck():
    host = played(OMENS, ALL, PLAY, *roll("d6"))
    drawn = {**host.entries.pop()["body"]["draw"], "deck": "deck-4", "slots": []}
    del drawn["dice"], drawn["sides"]
    body = {"result": {"cards": []}, "draw": drawn, "names": [[ADA, "Ada"]]}
    host.append("cards.drawn", {"who": ADA, "deck": "Omens"}, **body)
    return host


NO_BOUNDS = decks, "check_number", lambda *_: None
MANY = [m.AddDeck(f"Deck {n}", ["Fox"]) for n in range(limits.DECKS)]
OTHER = [OMENS, m.AddDeck("Other", ["Fox"])]
case("deck-like-another", "name-taken", edited, OTHER, command__name="omens", deck__name="omens")
case("blank-card", "bad-name", edited, [OMENS], command__faces__0=" ", deck__cards__0=" ")
case("card-named-qh", "bad-name", edited, [OMENS], command__faces__0="QH", deck__cards__0="QH")
case("nameless-deck", "bad-name", edited, [OMENS], command__name=" ", deck__name=" ")
case(
    "deck-named-twice",
    "name-taken",
    edited,
    [OMENS, MANY[0]],
    command__name="Omens",
    deck__name="Omens",
)
case("too-many-decks", "too-many", deck, "More", ["Fox"], (limits, "DECKS", 99), before=MANY)
case("deck-of-no-cards", "out-of-range", deck, "Omens", [], NO_BOUNDS)
case("playing-card-54", "bad-name", edited, [OMENS], command__faces__0=54, deck__cards__0=54)
case("deck-of-other-cards", "wrong-deck", edited, [OMENS], deck__cards__0="Owl")
SHUFFLE = [OMENS, ALL, PLAY, m.Shuffle()]
case("shuffle-of-no-deck", "unknown-deck", edited, SHUFFLE, command__name="X", deck__name="X")
case("shuffle-that-gives-a-card-away", "deck-in-use", shuffled_regardless, OMENS, HIDDEN)
case("shuffle-of-nothing", "deck-empty", shuffle_of_nothing)
case("card-swapped-in-a-shuffle", "wrong-deck", edited, SHUFFLE, deck__cards=["Owl"])
case("held-card-forgotten", "wrong-result", edited, SHUFFLE, result__out=lambda out: out[:1])
case("card", "bad-opening", edited, [OMENS, OPEN], openings__0__value=lambda card: (card + 1) % 3)
case("card-from-another-slot", "wrong-slots", other_slot)
case("card-not-drawn", "wrong-result", edited, [OMENS, OPEN], result__cards=["deck-4:7"])
case("draw-cut-short", "wrong-slots", short_draw)
case("draw-of-no-cards", "out-of-range", draw, 0, NO_BOUNDS)
case("draw-of-too-many", "deck-empty", edited, [OMENS, ALL], command__count=4)
case("draw-from-an-empty-deck", "deck-needed", draw_from_an_empty_deck)
case("draw-from-no-deck", "unknown-deck", edited, [OMENS, OPEN], command__deck="X")
case("hidden-discard", "wrong-secrecy", edited, [OMENS, HIDDEN], command__discard=True)
case(
    "hidden-card-shown-to-a-rival", "wrong-record", edited, [OMENS, HIDDEN], shares__0__to=[ADA, BO]
)

TWICE = dict.fromkeys(("command__refs", "result__since", "openings"), lambda one: one * 2)
PLAYED, GIVEN = [OMENS, ALL, PLAY], [OMENS, ALL, GIVE]
case("play-of-anothers-card", "not-in-hand", edited, PLAYED, command__who=BO)
case("play-by-nobody", "unknown-character", edited, PLAYED, command__who=99)
case("card-played-twice", "not-in-hand", edited, PLAYED, **TWICE)
case(
    "play-of-no-cards",
    "out-of-range",
    edited,
    PLAYED,
    command__refs=[],
    result__since=[],
    openings=None,
)
case("play-left-hidden", "missing-opening", edited, PLAYED, openings=None)
case("play-resting-on-another-entry", "wrong-result", edited, PLAYED, result__since=[1])
case(
    "gift-to-oneself",
    "same-character",
    edited,
    GIVEN,
    command__to=ADA,
    shares__0__to=[ADA],
    names__1=[ADA, "Ada"],
)
case("gift-kept-from-its-taker", "wrong-record", edited, GIVEN, shares__0__to=None)


def pool(value, **bounds):
    result = {"change": value, "pool": {"value": value, "since": GUARD + 1, **bounds}}
    return appended(
        [], "pool.set", {"who": ADA, "pool": "HP", "value": value, **bounds}, result=result
    )


POOLS = [m.SetPool("Ada", f"P{n}", 1) for n in range(limits.POOLS)]
MORE = {"who": ADA, "pool": "HP", "value": 1}
case("pool", "wrong-result", edited, [HP, SPEND], result__pool__value=4, result__change=-1)
case(
    "gain-past-the-most",
    "wrong-result",
    edited,
    [HP, m.ChangePool("Ada", "HP", gain=3)],
    result__pool__value=8,
    result__change=3,
)
case(
    "pool-before",
    "wrong-result",
    edited,
    [HP, SPEND, HP],
    result__before__value=5,
    result__change=0,
)
case("nameless-pool", "bad-name", edited, [HP], command__pool=" ")
case("pool-like-another", "name-taken", edited, [HP, m.SetPool("Ada", "MP")], command__pool="hp ")
case("too-many-pools", "too-many", stepped, POOLS, "pool.set", MORE, (limits, "POOLS", 99))
case("bottomless-pool", "out-of-range", pool, 1, min=-VAST)
case("vast-pool", "out-of-range", pool, 1, max=VAST)
case("overfull-pool", "out-of-range", pool, 7, max=6)
case("change-of-no-pool", "unknown-pool", edited, [HP, SPEND], command__pool="MP")
case(
    "change-of-nothing",
    "out-of-range",
    edited,
    [HP, SPEND],
    command__by=0,
    result__pool__value=5,
    result__change=0,
)
case(
    "overspent-pool", "pool-empty", edited, [HP, m.ChangePool("Ada", "HP", spend=5)], command__by=-6
)


def voided_after(moves, between):
    """The void that the last of these moves would have had, before the others."""
    return after([*moves, VOID], between)


case("voided-draw-left-hidden", "missing-opening", edited, [OMENS, HIDDEN, VOID], openings=None)
case(
    "voided-draw-left-in-the-hand", "wrong-result", edited, [OMENS, OPEN, VOID], result__cards=None
)
case(
    "voided-gift-sent-elsewhere", "wrong-result", edited, [*GIVEN, VOID], result__cards__taker=GUARD
)
case("void-of-a-draw-that-was-played", "entry-in-use", voided_after, [OMENS, ALL], [PLAY])
case("void-of-a-play-that-was-shuffled", "entry-in-use", voided_after, PLAYED, [m.Shuffle()])
case(
    "void-of-a-pool-that-was-spent",
    "entry-in-use",
    voided_after,
    [HP],
    [SPEND, m.ChangePool("Ada", "HP", gain=2)],
)
case("void-of-a-pool-that-was-set-anew", "entry-in-use", voided_after, [HP], [HP])
case(
    "void-that-refunds-too-much",
    "wrong-result",
    edited,
    [HP, SPEND, VOID],
    result__pool__pool__value=6,
    result__pool__change=3,
)

STEPS = {
    "roll": REAL,
    "draw": [OMENS, OPEN],
    "gift": GIVEN,
    "setting": [HP],
    "spending": [HP, SPEND],
}
for step, moves in STEPS.items():
    retiring = m.SetCharacter("Bo" if step == "gift" else "Ada", retired=True)
    case(f"{step}-after-retiring", "retired", after, moves, [retiring])
    case(f"{step}-with-an-endless-purpose", "too-long", edited, moves, command__purpose=LONG)
