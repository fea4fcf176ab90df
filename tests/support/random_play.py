"""A careless GM, who makes every kind of move at random, whether or not the rules allow it."""

import re

from ledger import moves as m
from ledger.rules.dicepool.traits import VIRTUES

NAMES = ("Ada", "Bo", "Cy", "Guard")
TRACED = re.compile(r"\bhush\d+\b|\b777\d\d\d\b")  # Texts and difficulties, each used once.
SHEETS = {
    "falkenstein": {"Charm": "Good"},
    "dicepool": {"Willpower": 2, "Ride": 2, "Greed": 3},
    "freeform": {"Dex": 2, "Attack": "d20+Dex"},
}
DECKS = {"Omens": ["Fox", "Owl", "Fox", "Moon", "Key", "Owl"], "Few": ["AS", "QH", "2C", "AS"]}
ROLLS = ("Attack", "4d6kh3", "3d2!", "2d6ro<3-Dex", "4dF", "5d10cs>=7", "d%/d4", "d20+Dex>=2d8")


def opening_moves(rules):
    """Ada and Cy have one player."""
    traits = SHEETS[rules]
    players = ("Eve", "Max", "Eve", "")
    added = [m.AddCharacter(n, traits, p, not p) for n, p in zip(NAMES, players, strict=True)]
    decks = [m.AddDeck(*deck) for deck in DECKS.items() if rules == "freeform"]
    return [*added, *decks, m.OpenSession()]


class RandomGM:
    def __init__(self, rules):
        self.rules = rules
        self.secret = set()  # The traced values that were meant to be sealed.
        self._traced = 0

    def _text(self, secret=False):
        self._traced += 1
        self.secret.update([f"hush{self._traced}"] * secret)
        return f"hush{self._traced}"

    def _difficulty(self, chance):
        if chance.random() < 0.6:
            return 6  # What standing on an Average rank ties with.
        self._traced += 1
        self.secret.add(str(777_000 + self._traced))
        return 777_000 + self._traced

    def move(self, chance, state, size):
        """A move that has some chance of being allowed in this state."""
        pick, text = chance.choice, self._text
        name, other = chance.sample(NAMES, 2)
        entry = pick(["last", "last", max(size - chance.randint(1, 8), 0), chance.randrange(size)])
        session = m.CloseSession() if state.open else m.OpenSession()
        change = pick([{"retired": pick([True, False, False])}, {"npc": name == "Guard"}])
        change = pick([change, {"player": pick(["Eve", "Max"])}, {"rename": f"{name} {size}"}])
        options = [
            (2, lambda: session),
            (1, lambda: m.AddCharacter(f"Late {size}")),
            (1, lambda: m.SetCharacter(name, **change)),
            (1, lambda: m.Cut(f"word{size}", pick([[], [name]]))),
            (4, lambda: m.Void(entry, text())),
            (2, lambda: m.Rule(entry, text())),
            (1, lambda: m.Reveal([entry], difficulty=pick([True, False]))),
            (1, lambda: m.Tell(entry, name)),
            (1, lambda: pick([m.Note(name, text(True)), m.Narrate(text())])),
        ]
        own = getattr(self, f"_{self.rules}")
        weights, makers = zip(*options, *own(chance, state, name, other, entry), strict=True)
        return chance.choices(makers, weights)[0]()

    def _falkenstein(self, chance, state, name, other, entry):
        pick, text, level = chance.choice, self._text, lambda: self._difficulty(chance)
        ability, private = pick(["Charm", "Fencing"]), chance.random() < 0.3
        choices = [{"stand": True}, {"play": ["best"]}] * 2 + [{"draw": True}, {"reported": "AS"}]
        choice = pick(choices) | {"uncut": True}
        link = pick([{}, {}, {}, {"follows": "last"}])
        terms = {"private": private, "purpose": text(private), **link}
        night, between = 3 * state.open, 4 * (not state.open)
        listed = [state.characters[s.who].name for s in state.submissions.values()]
        use, shift = pick([True, False]), chance.randint(-2, 1)
        return [
            (night * (1 if state.hands else 6), lambda: m.Deal(pick([[], [], [name]]), uncut=True)),
            (night, lambda: m.Bank(name, "best")),
            (2, lambda: m.Draw(name, hidden=private, uncut=True)),
            (1, lambda: m.Shuffle(pick([None, "side"]))),
            (1, lambda: m.SetCharacter(name, {"clubs:Riding": pick(["Poor", "Great"])})),
            (1, lambda: m.Reveal(session=state.session)),
            (5, lambda: m.Challenge(name, ability, level(), **terms, **pick([choice] * 3 + [{}]))),
            (3, lambda: m.Challenge(name, ability, level(), redo=entry)),
            (3, lambda: m.Contest(name, ability, other, "Charm", **terms, **choice)),
            (1 + 6 * bool(state.waiting), lambda: m.Answer(**choice)),
            (between, lambda: m.DrawEvents(uncut=True)),
            (2 * between, lambda: m.SubmitActions(name, text(True), text(True) * use)),
            (6 * bool(listed), lambda: m.ResolveAction(pick(listed), ability, level(), shift, use)),
            (2 * bool(listed), lambda: m.ResolveOpposed(pick(listed), ability, other, "Charm")),
            (2 * bool(listed), lambda: m.AnswerAction(pick(listed), text(True))),
            (2 * bool(listed), lambda: m.CloseActions([pick(listed)])),
            (1, lambda: m.DropPush(entry)),
        ]

    def _dicepool(self, chance, state, name, other, entry):
        pick, few = chance.choice, chance.randint(0, 3)
        extras = [{"blind": True}, {"fear": True}, {"helpers": [(other, "Ride")]}, {"dice": 4}]
        extras += [{"modifier": -few}, {"virtue": pick(VIRTUES)}, {"against_virtue": "Greed"}]
        private = chance.random() < 0.15
        roll = pick(extras) | {"uncut": True, "private": private, "purpose": self._text(private)}
        limit = {pick(["rolls_each", "rolls_total"]): few}
        checks = list(state.checks.values())
        check = pick(checks) if checks else None
        roller = state.characters[pick(check.who)].name if check else name
        waiting = [state.characters[c.subject].name for c in checks if c.offered]
        return [
            (5, lambda: m.Roll(name, ["Ride"], **roll)),
            (2, lambda: m.Roll(name, dice=1, reported=[1])),
            (4, lambda: m.Roll(name, dice=few, redo=entry)),
            (9 * bool(check), lambda: m.Roll(roller, ["Ride"], check=check.entry, **roll)),
            (5, lambda: m.SpendWillpower(pick([name, roller]))),
            (9 * bool(waiting), lambda: m.Resist(pick(waiting), few // 2)),
            (1, lambda: m.Sleep(name, 4 + few)),
            (1, lambda: m.Indulge(name, "Greed", few)),
            (1, lambda: m.Harm(name, **{pick(["health", "psyche"]): few // 2})),
            (1, lambda: m.SetCharacter(name, {"Willpower": few, "contact:Ida": "a clerk"})),
            (1, lambda: m.DefineTrait(pick(["Ride", "Sail"]), "skill", pick([True, False]))),
            (1, lambda: m.StartExtended([name, other], 3, **limit)),
            (1, lambda: m.StartChase(name, [other], 2)),
            (2, lambda: m.StartPersuasion(name, "Guard", 3)),
            (1, lambda: m.EndCheck()),
        ]

    def _freeform(self, chance, state, name, other, entry):
        pick, few = chance.choice, chance.randint(1, 3)
        deck, pool, roll = pick([*DECKS]), pick(["HP", "Luck"]), pick(ROLLS)
        how = pick([{}, {"hidden": True}, {"hidden": True}, {"discard": True}])
        cards = chance.choices([*DECKS[deck]], k=pick([1, 1, 1, 2]))
        holders = [state.characters[who].name for who, hand in state.hands.items() if hand]
        holder, purpose = pick(holders or [name]), self._text()
        return [
            (4, lambda: m.RollDice(name, roll, blind=few == 1, purpose=purpose, uncut=True)),
            (1, lambda: m.RollDice(name, "2d6!", reported=[6, few, 1])),
            (2, lambda: m.RollDice(name, roll, redo=entry)),
            (1, lambda: m.SetCharacter(name, {"Dex": few, "Luck": pick(["", "d6"])})),
            (3, lambda: m.DealCards([name], deck, few, face_up=few == 2, uncut=True)),
            (5, lambda: m.DrawCard(name, deck, uncut=True, **how)),
            (8, lambda: pick([m.PlayCards, m.DiscardCards])(holder, cards)),
            (6, lambda: m.GiveCards(holder, cards, other)),
            (1, lambda: m.Shuffle(deck)),
            (3, lambda: m.SetPool(name, pool, few, max=pick([None, 4]), min=pick([None, -2]))),
            (6, lambda: m.ChangePool(name, pool, **{pick(["spend", "gain"]): few})),
        ]
