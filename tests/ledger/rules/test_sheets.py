"""D1, D14, D16 and D17: dice-pool sheets."""

from ledger.moves import AddCharacter, DefineTrait, Roll, SetCharacter

GERMAN = {
    "Wahrnehmung": "Perception",
    "Nachforschungen": "Research",
    "Geschicklichkeit": "Dexterity",
    "Reiten": "Ride",
    "Gesundheit": "Health",
    "Willenskraft": "Willpower",
    "Kontakte": "Contacts",
}
VIRTUES = {
    "Hingabe": "Devotion",
    "Mut": "Bravery",
    "Neugier": "Curiosity",
    "Überzeugung": "Conviction",
    "Habgier": "Greed",
    "Edelmut": "Nobleness",
}


def test_d1_sheets_are_public_and_each_trait_has_its_kind(evening):
    sheet = evening.sheet("Ignaz")
    assert {name: (dots, sheet["kinds"][name]) for name, dots in sheet["traits"].items()} == {
        "Perception": (2, "attribute"),
        "Dexterity": (2, "attribute"),
        "Research": (1, "skill"),
        "Ride": (1, "skill"),
        "Greed": (3, "virtue"),
        "Willpower": (2, "dynamic"),
    }


def test_d1_a_trait_has_0_to_5_dots(evening):
    evening.play(SetCharacter("Ignaz", {"Ride": "5", "Research": "0", "Occult": "●●○○○"}))
    traits = evening.sheet("Ignaz")["traits"]
    assert (traits["Ride"], traits["Occult"], "Research" in traits) == (5, 2, False)
    for dots in ("6", "-1"):
        assert evening.refused(SetCharacter("Ignaz", {"Ride": dots})) == "out-of-range"
    assert evening.unreadable(SetCharacter("Ignaz", {"Ride": "Good"})) == "bad-value"


def test_d1_a_campaign_adds_its_own_traits(evening):
    evening.play(
        SetCharacter(
            "Ignaz", {"skill:Mechanics": "3", "attribute:Poise": "1", "background:Title": "2"}
        )
    )
    evening.play(SetCharacter("Konrad", {"mechanics": "1"}))
    kinds = evening.sheet("Ignaz")["kinds"]
    assert [kinds[n] for n in ("Mechanics", "Poise", "Title")] == [
        "skill",
        "attribute",
        "background",
    ]
    assert (
        evening.play(Roll("Ignaz", ["Poise", "Mechanics"], helpers=[("Konrad", "Mechanics")]))[
            "pool"
        ]
        == 5
    )


def test_d1_giving_a_known_trait_another_kind_warns(evening):
    assert evening.play(SetCharacter("Ignaz", {"skill:Ride": "2"}))["warnings"] == []
    [warning] = evening.play(SetCharacter("Ignaz", {"skill:Perception": "2"}))["warnings"]
    assert "every sheet" in warning
    assert evening.sheet("Agathe")["kinds"]["Perception"] == "skill"
    assert evening.refused(SetCharacter("Ignaz", {"skill:Willpower": "2"})) == "bad-trait"
    assert (
        evening.refused(SetCharacter("Ignaz", {"skill:Sailing": "2", "skill:SAILING": "2"}))
        == "too-many"
    )


def test_d1_an_unknown_name_is_refused_with_the_nearest(evening):
    for move in (SetCharacter("Ignaz", {"Reserch": "2"}), Roll("Ignaz", ["Reserch"])):
        error = evening.refusal(move)
        assert error.code == "unknown-trait"
        assert "Nearest: Research" in error.message


def test_d1_german_names_work_wherever_english_ones_do(evening):
    evening.play(AddCharacter("Ute", dict.fromkeys(GERMAN, "2")))
    assert evening.sheet("Ute")["traits"] == dict.fromkeys(GERMAN.values(), 2)
    kinds = {
        "Attribute:Anmut": "attribute",
        "Fähigkeiten:Fechten": "skill",
        "Hintergrund:Adel": "background",
        "Gaben:Nachtsicht": "gift",
        "Leiden:Gicht": "disadvantage",
        "Vorteile:Kontakte": "background",
        "Spieldynamik:Willenskraft": "dynamic",
    }
    evening.play(SetCharacter("Ute", dict.fromkeys(kinds, "1")))
    found = evening.sheet("Ute")["kinds"]
    names = (label.partition(":")[2] for label in kinds)
    assert [found[GERMAN.get(name, name)] for name in names] == list(kinds.values())


def test_d14_there_are_six_virtues_and_no_more(evening):
    evening.play(AddCharacter("Ute", dict.fromkeys(VIRTUES, "3")))
    assert evening.sheet("Ute")["kinds"] == dict.fromkeys(VIRTUES.values(), "virtue")
    assert evening.refused(SetCharacter("Ute", {"virtue:Patience": "3"})) == "bad-trait"


def test_d14_a_sheet_is_unfinished_without_a_virtue_at_three_and_a_quirk(evening):
    added = evening.play(AddCharacter("Ute", {"Bravery": "2"}))
    assert "a virtue at 3 or more and a quirk" in added["warnings"][0]
    assert evening.pending() == [(added["entry"], "unfinished", "Ute")]
    assert "needs a quirk" in evening.play(SetCharacter("Ute", {"Bravery": "3"}))["warnings"][0]
    assert evening.sheet("Ute")["unfinished"]
    assert evening.play(SetCharacter("Ute", {"Quirk": "hums"}))["warnings"] == []
    assert not evening.sheet("Ute")["unfinished"]
    assert evening.pending() == []


def test_d14_an_npc_needs_neither(evening):
    assert evening.play(AddCharacter("Sexton", npc=True))["warnings"] == []


def test_d16_gifts_and_disadvantages_are_recorded_and_change_no_roll(evening):
    evening.play(SetCharacter("Ignaz", {"gift:Night Eyes": "1", "disadvantage:Gout": "2"}))
    kinds = evening.sheet("Ignaz")["kinds"]
    assert (kinds["Night Eyes"], kinds["Gout"]) == ("gift", "disadvantage")
    assert evening.play(Roll("Ignaz", ["Perception"]))["pool"] == 2


def test_d16_a_background_is_rolled_and_then_reduced_or_removed(evening):
    for dots in (3, 1, 0):
        evening.play(SetCharacter("Ignaz", {"Resources": dots}))
        assert evening.play(Roll("Ignaz", ["Resources"]))["pool"] == dots
    assert "Resources" not in evening.sheet("Ignaz")["traits"]


def test_d16_an_advanced_background_needs_a_dot_in_each_prerequisite(evening):
    evening.play(DefineTrait("Lodge", kind="background", requires=["Status", "Ressourcen"]))
    assert evening.refused(SetCharacter("Ignaz", {"Lodge": "1"})) == "background-needed"
    error = evening.refusal(SetCharacter("Ignaz", {"Lodge": "1", "Status": "5"}))
    assert "a dot in Resources to" in error.message
    evening.play(SetCharacter("Ignaz", {"Lodge": "3", "Status": "1", "Resources": "1"}))
    assert evening.refused(SetCharacter("Ignaz", {"Status": "0"})) == "background-needed"
    evening.play_all([DefineTrait("Lodge", requires=[]), SetCharacter("Ignaz", {"Status": "0"})])
    assert evening.sheet("Ignaz")["traits"]["Lodge"] == 3


def test_d16_prerequisites_are_backgrounds_that_every_holder_has(evening):
    evening.play(SetCharacter("Ignaz", {"Library": "1"}))
    assert evening.refused(DefineTrait("Library", requires=["Status"])) == "background-needed"
    for name, needed in (("Allies", "Ride"), ("Ride", "Status"), ("Allies", "Allies")):
        assert evening.refused(DefineTrait(name, requires=[needed])) == "bad-trait"


def test_d17_a_character_starts_with_as_many_contacts_as_dots(evening):
    sheet = {"Greed": "3", "Quirk": "hums", "Contacts": "2"}
    sheet |= {"contact:Bauer": "police", "contact:Lotte": "barmaid"}
    assert evening.play(AddCharacter("Ute", sheet))["warnings"] == []
    [warning] = evening.play(AddCharacter("Uwe", sheet | {"Kontakte:Otto": "mayor"}))["warnings"]
    assert warning.startswith("3 contacts are more")
    assert list(evening.sheet("Uwe")["contacts"]) == ["Bauer", "Lotte", "Otto"]


def test_d17_contacts_are_gained_and_lost_in_play(evening):
    gained = evening.play(SetCharacter("Ignaz", {"contact:Inspector Bauer": "harbour police"}))
    assert gained["warnings"] == []
    assert evening.sheet("Ignaz")["contacts"] == {"Inspector Bauer": "harbour police"}
    evening.play(SetCharacter("Ignaz", {"contact:inspector bauer": "0"}))
    assert evening.sheet("Ignaz")["contacts"] == {}
