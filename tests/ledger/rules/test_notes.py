"""Notes, narration and letters. A player must not be able to tell chance from a rival."""

import pytest

from ledger import moves as m
from tests.ledger.rules.conftest import character
from tests.ledger.rules.table import GM, PUBLIC

FORCED = "Your desk was forced."


@pytest.fixture
def weeks(falkenstein):
    """The weeks after a night. Each call starts a campaign of its own."""

    def begin():
        table = falkenstein()
        table.play_all([m.OpenSession(), m.CloseSession()])
        return table

    return begin


def events(table):
    """Zoe's and Rupert's."""
    return table.play(m.DrawEvents())["entries"][-2:]


def burgle(table):
    table.play(m.SubmitActions("Rupert", "Burgle Zoe's house."))
    return table.play(m.ResolveAction("Rupert", "Stealth", 3))["entry"]


def letter(table, name="Zoe", viewer=GM):
    return table.view(viewer).letter(name)


def notes(table, name="Zoe", viewer=GM):
    return [note["text"] for note in letter(table, name, viewer)["notes"]]


def test_a_note_is_for_one_player_and_cites_nothing(night):
    note = night.play(m.Note("Zoe", FORCED))["entry"]
    assert night.who_reads(FORCED, "Zoe", "Rupert") == {GM, "Zoe"}
    assert set(night.body(note)["command"]) == {"who", "text"}
    finders = [v for v in (PUBLIC, GM, "Zoe", "Rupert") if night.log(v, search="desk")]
    assert finders == [GM, "Zoe"]


@pytest.mark.parametrize("move", [m.Note("Zoe", " \n"), m.Narrate(" \n")])
def test_there_must_be_words(night, move):
    assert night.refused(move) == "empty-text"


def test_narration_is_public_and_in_the_recap_until_it_is_voided(evening):
    evening.play_all([m.Narrate("The bell tolls."), m.Note("Agathe", "Hush"), m.Narrate("Tpyo")])
    evening.play(m.Void("last", "slip"))
    [session] = evening.view(GM).recap()["sessions"]
    assert [(line["kind"], line["text"]) for line in session["lines"]] == [
        ("narration", "The bell tolls.")
    ]
    assert [entry["type"] for entry in evening.log(search="bell")] == ["scene.narrated"]


def test_her_letter_is_the_same_whatever_the_cause_and_however_she_was_told(weeks):
    letters = []
    for cause in ("event", "rival", "rival, and no events"):
        for way in ("note", "tell"):
            table = weeks()
            hers = None if cause.endswith("no events") else events(table)[0]
            about = hers if cause == "event" else burgle(table)
            ruling = table.play(m.Rule(about, FORCED))["entry"]
            table.play(m.Note("Zoe", FORCED) if way == "note" else m.Tell(ruling, "Zoe"))
            letters.append(letter(table))
    assert letters[0]["notes"] == [{"name": "Zoe", "text": FORCED}]
    assert letters == letters[:1] * 6


def test_the_order_of_her_notes_is_not_that_of_the_log(weeks):
    one, other = weeks(), weeks()
    texts = ["Your aunt dies.", "a dog follows you.", FORCED]
    one.play_all(m.Note("Zoe", text) for text in texts)
    other.play_all(m.Note("Zoe", text) for text in reversed(texts))
    assert notes(one) == notes(other) == [texts[1], texts[0], FORCED]


def test_a_letter_has_her_results_as_they_stand_and_no_gms_secret(weeks):
    table = weeks()
    table.play(m.SubmitActions("Rupert", "Sleep late."))
    done = burgle(table)
    table.play_all([m.Rule(done, "Tpyo"), m.Void("last", "slip"), m.Rule(done, "You get in.")])
    table.play_all([m.Note("Rupert", "Not for him."), m.Void("last", "slip"), m.Narrate("Snow.")])
    his = letter(table, "Rupert")
    listed, resolved = his["results"]
    assert "Burgle Zoe's house." in listed["text"]
    assert ": 6, a success." in resolved["text"]  # And not the difficulty.
    assert (resolved["rulings"], his["notes"], his["narration"]) == (["You get in."], [], ["Snow."])
    assert his == letter(table, "Rupert", "Rupert")
    assert letter(table)["results"] == []


def test_each_answer_to_a_list_reaches_its_author_and_none_its_victim(weeks):
    table = weeks()
    before = letter(table)
    table.play(m.SubmitActions("Rupert", "Burgle Zoe's house.\nRead the papers."))
    table.play(m.ResolveOpposed("Rupert", "Stealth", "Zoe", "Perception", item=1))
    table.play(m.AnswerAction("Rupert", "Nothing new.", item=2))
    _, opposed, words = (result["text"] for result in letter(table, "Rupert")["results"])
    assert "Burgle Zoe's house." in opposed and "Nothing new." in words
    assert letter(table) == before


def test_a_view_gives_no_more_of_a_letter_than_it_knows(weeks):
    table = weeks()
    table.play(m.Note("Zoe", FORCED))
    assert [notes(table, "Zoe", viewer) for viewer in ("Zoe", "Rupert", PUBLIC)] == [
        [FORCED],
        [],
        [],
    ]


def test_a_letter_goes_back_to_the_last_night_and_its_notes_to_that_nights_opening(weeks):
    table = weeks()
    table.play_all([m.Note("Zoe", "After one."), m.OpenSession(), m.Note("Zoe", "During two.")])
    table.play_all([m.Draw("Zoe"), m.CloseSession()])
    assert (notes(table), letter(table)["results"]) == (["During two."], [])


def test_one_player_gets_one_letter_for_all_her_characters(weeks):
    table = weeks()
    table.play_all([character("Maid", player="Ann"), m.Note("Maid", "A raise.")])
    assert letter(table)["characters"] == ["Zoe", "Maid"]
    assert letter(table)["notes"] == [{"name": "Maid", "text": "A raise."}]


def test_a_letter_in_the_dice_game_leaves_out_a_blind_roll(evening):
    evening.play_all([m.CloseSession(), m.Roll("Agathe", dice=2, blind=True), m.Rule("last", "No")])
    evening.play_all([m.Roll("Konrad", dice=1), m.Harm("Agathe", health=1)])
    [harm] = letter(evening, "Agathe")["results"]
    assert harm["text"].startswith("Agathe's harm")


def test_telling_a_ruling_warns_of_its_cause_and_points_to_a_note(weeks):
    table = weeks()
    by_chance = table.play(m.Rule(events(table)[0], FORCED))["entry"]
    by_rival = table.play(m.Rule(burgle(table), FORCED))["entry"]
    [warning] = table.play(m.Tell(by_rival, "Zoe"))["warnings"]
    assert "names Rupert" in warning and "fairdeal note" in warning
    [warning] = table.play(m.Tell(by_chance, "Zoe"))["warnings"]
    assert "no rival" in warning
    assert table.play(m.Tell(by_rival, "Rupert"))["warnings"] == []


def test_a_note_warns_if_its_timing_would_show_its_cause(weeks):
    table = weeks()

    def warned():
        return " ".join(table.play(m.Note("Zoe", FORCED))["warnings"])

    assert "no random event" in warned()
    hers, his = events(table)
    assert f"straight after the sealed #{burgle(table)}" in warned()
    table.play(m.Rule(hers, "Nothing."))
    assert "straight after" in warned()
    table.play(m.Rule(his, "Nothing."))
    assert "straight after" in warned()
    table.play(m.CloseActions("Rupert"))
    assert warned() == warned() == ""
