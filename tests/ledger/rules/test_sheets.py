"""D1, D14, D16 and D17: dice-pool sheets."""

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
    evening("character set Ignaz Ride=5 Research=0 Occult=●●○○○")
    traits = evening.sheet("Ignaz")["traits"]
    assert (traits["Ride"], traits["Occult"], "Research" in traits) == (5, 2, False)
    for dots in ("6", "-1"):
        assert evening.refused(f"character set Ignaz Ride={dots}") == "out-of-range"
    assert evening.unreadable("character set Ignaz Ride=Good") == "bad-value"


def test_d1_a_campaign_adds_its_own_traits(evening):
    evening("character set Ignaz skill:Mechanics=3 attribute:Poise=1 background:Title=2")
    evening("character set Konrad mechanics=1")
    kinds = evening.sheet("Ignaz")["kinds"]
    assert [kinds[n] for n in ("Mechanics", "Poise", "Title")] == [
        "skill",
        "attribute",
        "background",
    ]
    assert evening("roll Ignaz Poise Mechanics --helper Konrad:Mechanics")["pool"] == 5


def test_d1_giving_a_known_trait_another_kind_warns(evening):
    assert evening("character set Ignaz skill:Ride=2")["warnings"] == []
    [warning] = evening("character set Ignaz skill:Perception=2")["warnings"]
    assert "every sheet" in warning
    assert evening.sheet("Agathe")["kinds"]["Perception"] == "skill"
    assert evening.refused("character set Ignaz skill:Willpower=2") == "bad-trait"
    assert evening.refused("character set Ignaz skill:Sailing=2 skill:SAILING=2") == "too-many"


def test_d1_an_unknown_name_is_refused_with_the_nearest(evening):
    for line in ("character set Ignaz Reserch=2", "roll Ignaz Reserch"):
        error = evening.refusal(line)
        assert error["code"] == "unknown-trait"
        assert "Nearest: Research" in error["message"]


def test_d1_german_names_work_wherever_english_ones_do(evening):
    evening("character add Ute", *(f"{name}=2" for name in GERMAN))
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
    evening("character set Ute", *(f"{label}=1" for label in kinds))
    found = evening.sheet("Ute")["kinds"]
    names = (label.partition(":")[2] for label in kinds)
    assert [found[GERMAN.get(name, name)] for name in names] == list(kinds.values())


def test_d14_there_are_six_virtues_and_no_more(evening):
    evening("character add Ute", *(f"{name}=3" for name in VIRTUES))
    assert evening.sheet("Ute")["kinds"] == dict.fromkeys(VIRTUES.values(), "virtue")
    assert evening.refused("character set Ute virtue:Patience=3") == "bad-trait"


def test_d14_a_sheet_is_unfinished_without_a_virtue_at_three_and_a_quirk(evening):
    added = evening("character add Ute Bravery=2")
    assert "a virtue at 3 or more and a quirk" in added["warnings"][0]
    assert evening.pending() == [(added["entry"], "unfinished", "Ute")]
    assert "needs a quirk" in evening("character set Ute Bravery=3")["warnings"][0]
    assert evening.sheet("Ute")["unfinished"]
    assert evening("character set Ute Quirk=hums")["warnings"] == []
    assert not evening.sheet("Ute")["unfinished"]
    assert evening.pending() == []


def test_d14_an_npc_needs_neither(evening):
    assert evening("character add Sexton --npc")["warnings"] == []


def test_d16_gifts_and_disadvantages_are_recorded_and_change_no_roll(evening):
    evening("character set Ignaz 'gift:Night Eyes=1' disadvantage:Gout=2")
    kinds = evening.sheet("Ignaz")["kinds"]
    assert (kinds["Night Eyes"], kinds["Gout"]) == ("gift", "disadvantage")
    assert evening("roll Ignaz Perception")["pool"] == 2


def test_d16_a_background_is_rolled_and_then_reduced_or_removed(evening):
    for dots in (3, 1, 0):
        evening(f"character set Ignaz Resources={dots}")
        assert evening("roll Ignaz Resources")["pool"] == dots
    assert "Resources" not in evening.sheet("Ignaz")["traits"]


def test_d16_an_advanced_background_needs_a_dot_in_each_prerequisite(evening):
    evening("trait Lodge --kind background --requires Status --requires Ressourcen")
    assert evening.refused("character set Ignaz Lodge=1") == "background-needed"
    error = evening.refusal("character set Ignaz Lodge=1 Status=5")
    assert "a dot in Resources to" in error["message"]
    evening("character set Ignaz Lodge=3 Status=1 Resources=1")
    assert evening.refused("character set Ignaz Status=0") == "background-needed"
    evening.script("trait Lodge --requires none\ncharacter set Ignaz Status=0")
    assert evening.sheet("Ignaz")["traits"]["Lodge"] == 3


def test_d16_prerequisites_are_backgrounds_that_every_holder_has(evening):
    evening("character set Ignaz Library=1")
    assert evening.refused("trait Library --requires Status") == "background-needed"
    for line in ("Allies --requires Ride", "Ride --requires Status", "Allies --requires Allies"):
        assert evening.refused(f"trait {line}") == "bad-trait"


def test_d17_a_character_starts_with_as_many_contacts_as_dots(evening):
    sheet = "Greed=3 Quirk=hums Contacts=2 contact:Bauer=police contact:Lotte=barmaid"
    assert evening(f"character add Ute {sheet}")["warnings"] == []
    [warning] = evening(f"character add Uwe {sheet} Kontakte:Otto=mayor")["warnings"]
    assert warning.startswith("3 contacts are more")
    assert list(evening.sheet("Uwe")["contacts"]) == ["Bauer", "Lotte", "Otto"]


def test_d17_contacts_are_gained_and_lost_in_play(evening):
    gained = evening("character set Ignaz 'contact:Inspector Bauer=harbour police'")
    assert gained["warnings"] == []
    assert evening.sheet("Ignaz")["contacts"] == {"Inspector Bauer": "harbour police"}
    evening("character set Ignaz 'contact:inspector bauer=0'")
    assert evening.sheet("Ignaz")["contacts"] == {}
