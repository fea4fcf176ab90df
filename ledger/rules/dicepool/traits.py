"""D1, D14, D16: the traits that every campaign starts with, and their German names."""

from typing import Literal

from ledger.log.canonical import Record
from ledger.rules.names import spaced

Kind = Literal["attribute", "skill", "background", "gift", "disadvantage", "virtue", "dynamic"]
WILLPOWER, CONTACTS = "Willpower", "Contacts"


class Trait(Record):
    name: str
    kind: Kind
    training: bool = False
    requires: list[str] = []


_NAMES: dict[Kind, str] = {
    "attribute": "Strength/Stärke Dexterity/Geschicklichkeit Stamina/Ausdauer "
    "Perception/Wahrnehmung Intelligence/Intelligenz Wits/Geistesschärfe Charisma "
    "Manipulation Appearance/Erscheinung",
    "skill": "Athletics/Athletik Brawl/Handgemenge Crafts/Handwerk Drive/Fahren Empathy/Empathie "
    "Etiquette/Etikette Firearms/Schusswaffen Languages/Sprachen Law/Recht Medicine/Medizin "
    "Occult/Okkultismus Persuasion/Überreden Research/Nachforschungen Ride/Reiten "
    "Stealth/Heimlichkeit Survival/Überleben",
    "background": "Allies/Verbündete Contacts/Kontakte Library/Bibliothek Resources/Ressourcen "
    "Status",
    "virtue": "Devotion/Hingabe Bravery/Mut Curiosity/Neugier Conviction/Überzeugung "
    "Greed/Habgier Nobleness/Edelmut",
    "dynamic": "Willpower/Willenskraft Health/Gesundheit Psyche",
}
# Release 1.0.0 starts a campaign without these, so the first sheet that has one declares it.
_SPARE: dict[Kind, str] = {
    "skill": "Intimidation/Einschüchtern",
    "background": "Fame/Ruhm Money/Geld Servants/Diener",
}
_PREFIXES = {
    "attribute": "attribute attributes attribut",
    "skill": "skill skills fähigkeit fähigkeiten",
    "background": "background backgrounds hintergrund hintergründe",
    "gift": "gift gifts gabe gaben advantage advantages vorteil vorteile",
    "disadvantage": "disadvantage disadvantages leiden",
    "virtue": "virtue virtues tugend tugenden",
    "dynamic": "dynamic dynamics spieldynamik",
    "contact": "contact contacts kontakt kontakte",
}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def _spellings(word: str) -> set[str]:
    return {spaced(word), spaced(word.lower().translate(_UMLAUTS))}


_PAIRS = [(kind, pair.split("/")) for kind, names in _NAMES.items() for pair in names.split()]
DEFAULTS = {pair[0]: Trait(pair[0], kind, pair[0] == "Research") for kind, pair in _PAIRS}
ENGLISH = {spelling: pair[0] for _, pair in _PAIRS for spelling in _spellings(pair[-1])}
PREFIXES = {
    spelling: kind
    for kind, words in _PREFIXES.items()
    for word in words.split()
    for spelling in _spellings(word)
}
SPARE = {
    spelling: Trait(pair.partition("/")[0], kind)
    for kind, names in _SPARE.items()
    for pair in names.split()
    for word in pair.split("/")
    for spelling in _spellings(word)
}
VIRTUES = [name for name, trait in DEFAULTS.items() if trait.kind == "virtue"]
