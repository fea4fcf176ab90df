"""What `reveal` and `tell` open, and what they leave sealed."""

PLAY = "challenge Zoe Stealth --difficulty 13 --play best"


def kinds(result):
    return sorted(secret["kind"] for secret in result["opened"])


def known(values):
    return [value for value in values if value is not None]


def ranks(game, name, view=""):
    return {a: rank for a, rank in game.sheet(name, view)["traits"].items() if rank is not None}


def test_an_entry_opens_its_card_and_the_rank_behind_its_total(night):
    played = night(f"{PLAY} --gm")
    assert kinds(night("reveal last")) == ["card", "rank"]
    assert night.outcome(played["entry"])["cards"] == played["cards"]
    assert ranks(night, "Zoe") == {"Stealth": 12}
    assert known(night.hands("")["Zoe"]) == []
    assert night("verify")["claims"] == {"proven": 1, "sealed": 1, "false": 0}
    assert kinds(night("reveal last --difficulty")) == ["difficulty"]
    assert night("verify")["claims"] == {"proven": 2, "sealed": 0, "false": 0}
    assert night("reveal last --difficulty")["entry"] is None


def test_a_dry_run_lists_what_would_open_and_shows_no_value(night):
    receipt = night(PLAY)["receipt"]
    listed = night("reveal last --dry-run")
    assert kinds(listed) == ["card", "rank"]
    assert known(secret["value"] for secret in listed["opened"]) == []
    assert night("receipt")["receipt"] == receipt


def test_a_contest_opens_the_first_card_and_its_answer_opens_both_sides(night):
    opened = night("contest Zoe Stealth --draw --against Rupert --resist Perception")["entry"]
    answered = night("answer last --play best")["entry"]
    assert kinds(night(f"reveal {opened} --dry-run")) == ["card"]
    assert kinds(night(f"reveal {answered}")) == ["card", "card", "rank", "rank"]
    assert (ranks(night, "Zoe"), ranks(night, "Rupert")) == ({"Stealth": 12}, {"Perception": 9})


def test_a_private_challenge_opens_its_terms_and_result_and_not_its_ruling(night):
    entry = night("challenge Zoe Stealth --difficulty 13 --stand --private --purpose spying")[
        "entry"
    ]
    night.script(f'rule last "A twig snaps."\nreveal {entry}')
    seen = night.outcome(entry)
    assert (seen["purpose"], seen["total"], seen["outcome"]) == ("spying", 12, "failure")
    assert (seen["difficulty"], seen["rulings"]) == (None, [None])
    assert ranks(night, "Zoe") == {"Stealth": 12}


def test_a_session_opens_only_its_fortune_and_random_deck_cards(night):
    hands = night.hands()
    closed = night.script(
        "draw Zoe --hidden\nchallenge Zoe Stealth --difficulty 13 --draw --private\nsession close"
    )[-1]["entry"]
    night("action submit Zoe -", stdin="Burgle the embassy.")
    night.script("events draw\nsession open\ndeal")
    assert kinds(night("reveal --session 1")) == ["card"] * (4 + 4 + 2)
    assert night.hands(f"--at {closed - 1}") == hands
    assert known(night.hands("")["Zoe"]) == []
    assert kinds(night("reveal --session 1 --difficulty")) == ["difficulty"]
    assert night.refused("reveal --session 3") == "unknown-session"


def test_a_resolved_action_opens_the_banked_card_and_not_the_list(night):
    night.script("bank Zoe best\nsession close")
    night("action submit Zoe - --card-use here", stdin="Burgle the embassy.")
    night("action resolve Zoe Stealth --difficulty 9 --use-card")
    assert kinds(night("reveal last")) == ["card", "rank", "result", "result", "terms"]
    assert night.who_reads("Burgle the embassy") == {"gm"}


def test_a_character_opens_the_sheet_and_a_deal_opens_the_hand(night):
    dealt = night.log("--type hand.dealt")[0]["entry"]
    night(f"reveal 1 {dealt}")
    assert len(ranks(night, "Zoe")) == 22
    assert night.hands("") == {"Zoe": night.hands()["Zoe"], "Rupert": [None] * 4}


def test_tell_opens_an_entry_to_one_more_character(night):
    played = night(f"{PLAY} --private --purpose 'lift the dispatch' --gm")
    night("character add Odile")
    told = night(f"tell {played['entry']} Rupert")
    assert known(secret["value"] for secret in told["opened"]) == []
    seen = night.outcome(played["entry"], "--as Rupert")
    assert (seen["cards"], seen["total"]) == (played["cards"], played["total"])
    assert seen["difficulty"] is None
    assert ranks(night, "Zoe", "--as Rupert") == {"Stealth": 12}
    assert known(night.hands("--as Rupert")["Zoe"]) == []
    assert night.who_reads("lift the dispatch", "Rupert", "Odile") == {"gm", "Rupert"}
    night(f"tell {played['entry']} Odile --difficulty")
    assert night.outcome(played["entry"], "--as Odile")["difficulty"] == 13
    assert night.outcome(played["entry"], "--as Zoe")["difficulty"] is None


def test_tell_gives_a_player_their_random_event(night):
    night.script("session close\nevents draw")
    entry = night.log("--type event.drawn")[-1]["entry"]
    night("tell last Rupert")
    assert night.seen(entry, "--as Rupert")["event"] == night.seen(entry, "--gm")["event"]
    assert known(drawn["card"] for drawn in night.seen(entry, "--as Zoe")["event"]) == []


def test_a_revealed_blind_roll_is_proven_and_the_next_stays_blind(evening):
    first, second = (evening("roll Agathe --dice 9 --blind --gm") for _ in "12")
    evening(f"reveal {first['entry']}")
    assert evening.outcome(first["entry"])["dice"] == first["dice"]
    assert evening.outcome(second["entry"])["dice"] is None
    assert evening("verify")["claims"] == {"proven": 1, "sealed": 1, "false": 0}


def test_there_must_be_something_to_open(evening):
    rolled = evening("roll Agathe Perception")["entry"]
    assert evening(f"reveal {rolled}")["entry"] is None
    assert evening.refused("reveal last") == "unknown-entry"
    assert evening.unreadable("reveal") == "usage"
