"""F4, F10, F11: what challenges, contests and actions share, from the choice to the outcome."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from ledger import limits
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Int, Record, tagged
from ledger.rules.command import Command
from ledger.rules.events import Body, Moment, Openings, unsealed
from ledger.rules.falkenstein import values
from ledger.rules.falkenstein.claims import (
    Basis,
    BlindCard,
    Outcome,
    OutcomeRow,
    OutcomeTable,
    Total,
)
from ledger.rules.falkenstein.decks import random_deck
from ledger.rules.falkenstein.paper import lay_down
from ledger.rules.falkenstein.sheets import check_ability
from ledger.rules.falkenstein.state import MAIN, Falkenstein
from ledger.rules.table import Table

FROM_HAND = ("play", "paper")
Kind = Literal["stand", "play", "draw", "reported", "paper"]


class Choice(Record):
    """`cards` go with `play`, `deck` and `shared` with `draw`, and `card` with `reported`.

    A keyed player draws off a whole pack, unless a deck is named. `shared` names the main one.
    `named` go with `paper`, for a printed hand. Real cards may say `when` they were played.
    """

    kind: Kind
    cards: list[str] = []
    deck: str = MAIN
    card: Sealed | None = None
    shared: Annotated[int, Meta(ge=1, le=1)] = 0
    named: Annotated[list[Sealed], Meta(min_length=1)] = []
    when: Moment = ""

    def since(self) -> int:
        return 2 if self.shared or self.named or self.when or self.kind == "paper" else 1

    @property
    def is_real(self) -> bool:
        """Whether it rests on printed cards, for which only a GM can vouch."""
        return self.kind in ("reported", "paper")


class Side(Record):
    """One character's part. `basis` is kept until the total is made, so later changes miss it."""

    who: Int
    basis: Basis | None = None
    kind: Kind | Literal["slip"] | None = None
    cards: list[str] = []
    total: Int | Sealed | None = None


class Trial(Record):
    """The initiator's side comes first. There is no outcome while a side has yet to choose."""

    sides: list[Side]
    outcome: str | Sealed | None = None
    private: bool = False


class TrialCommand(Command[Falkenstein, Trial]):
    RESULT: ClassVar[type] = Trial
    VOIDABLE: ClassVar[bool] = True

    def played(self, result: Trial) -> Side | None:
        """The side that played Fortune cards from its hand in this very step."""
        return None

    def happened(self) -> str:
        choice: Choice | None = getattr(self, "choice", None)
        return choice.when if choice else ""

    def evolve(self, state: Falkenstein, result: Trial, seq: int) -> None:
        if side := self.played(result):
            state.hands[state.characters[side.who].holder].take(side.cards)
        if result.outcome is None:
            state.waiting[seq] = result.sides[-1].who
        elif self.awaits_ruling(result) or (result.outcome == "push" and state.version > 1):
            state.rulings.add(seq)

    def characters(self, result: Trial) -> Sequence[int]:
        return [side.who for side in result.sides]

    def audience(self, result: Trial) -> Sequence[int] | None:
        return self.characters(result) if result.private else None

    def name_secret(self, body: Body, ref: str) -> tuple[str, int | None] | None:
        if not isinstance(trial := body.result, Trial):
            return None
        bases = [claim.basis for claim in body.claims if isinstance(claim, Total)]
        for index, side in enumerate(trial.sides):
            if side.total == Sealed(ref):
                return "total", side.who
            if ref in side.cards and side.kind != "play":
                return "card", side.who
            for used in filter(None, (side.basis, *bases[index : index + 1])):
                named = getattr(self, "resist" if index else "ability", "")
                for ability, _, rank in (*used.sheet, (named, used.suit, used.rank)):
                    if rank == ref:
                        return f"{ability} rank".strip(), side.who
        return ("outcome", None) if trial.outcome == Sealed(ref) else None

    def has_outcome(self, result: Trial) -> bool:
        return result.outcome is not None

    def awaits_ruling(self, result: Trial) -> bool:
        return result.private or result.outcome in values.NEEDS_RULING

    def needs_no_ruling(self, result: Trial, openings: Openings, version: int) -> bool:
        outcome = unsealed(result.outcome, openings)
        return outcome not in values.NEEDS_RULING and (outcome != "push" or version == 1)


def terms_fit(state: Falkenstein, terms: object, *abilities: str, shift: bool = False) -> bool:
    """Whether sealed terms have a purpose, these fields naming abilities, and nothing else."""
    return (
        isinstance(terms, dict)
        and set(terms) == {"purpose", *abilities, *["shift"] * shift}
        and all(isinstance(terms[field], str) for field in ("purpose", *abilities))
        and all(terms[field] in state.suits for field in abilities)
        and len(terms["purpose"]) <= limits.TEXT
    )


def basis(
    state: Falkenstein,
    who: int,
    ability: str,
    terms: Sealed | None,
    field: Literal["ability", "resist"] = "ability",
) -> Basis:
    ranks = state.ranks[state.character(who).id]
    if terms:
        sheet = [(name, suit, ranks.get(name, "")) for name, suit in sorted(state.suits.items())]
        return Basis(terms=terms.sealed, field=field, sheet=sheet)
    check_ability(ability, state.suits)
    return Basis(ranks.get(ability, ""), state.suits[ability])


def check_held(state: Falkenstein, who: int, cards: Sequence[str]) -> None:
    hand = state.hands.get(state.holder(who))
    if not cards or hand is None or hand.packs or len(set(cards) & set(hand.cards)) != len(cards):
        raise not_in_hand(state, who)


def not_in_hand(state: Falkenstein, who: int) -> Refused:
    hand = state.hands.get(state.holder(who))
    name = state.character(who).name
    if not (hand and hand.cards):
        step = "Stand or draw instead." if hand else "`fairdeal deal` gives a hand."
        return Refused("not-in-hand", f"{name} has no Fortune cards. {step}")
    return Refused(
        "not-in-hand", f"{name} does not hold that. See `fairdeal show hands --as NAME`."
    )


def choose(
    state: Falkenstein,
    table: Table,
    side: Side,
    choice: Choice,
    sides: Sequence[Side],
    difficulty: Sealed | None,
    kept: bool = False,
) -> Side:
    """One of the sides, with the cards that its choice brings. A redo's draw is `kept`."""
    who, kind = side.who, choice.kind
    state.character(who)
    if (
        (choice.cards and kind != "play")
        or ((choice.deck != MAIN or choice.shared) and kind != "draw")
        or (choice.card and kind != "reported")
        or (choice.named and kind != "paper")
    ):
        raise Refused("mixed-cards", "A total takes a random card or Fortune cards, never both.")
    if choice.when and not choice.is_real:
        raise only_real_cards()
    cards: list[str] = []
    if kind == "play":
        check_held(state, who, choice.cards)
        cards = _few_enough(state, list(choice.cards))
    elif kind == "paper":
        cards = _few_enough(state, lay_down(state, table, who, choice.named))
    elif kind == "draw":
        ranks = tagged("ranks", [each.basis for each in sides])
        terms = [ranks, difficulty.sealed] if difficulty else [ranks]
        cards = [_again(table, who) if kept else _draw(state, table, who, choice, terms)]
    elif kind == "reported":
        if choice.card is None:
            raise Refused("bad-card", "Say which card was drawn at the table.")
        table.report(who)
        table.hide(choice.card, "card", (who,))
        cards = [choice.card.sealed]
    return Side(who, side.basis, kind, cards)


def only_real_cards() -> Refused:
    return Refused(
        "not-on-paper",
        "Only what was played with real cards has a time of its own. Leave out --when, or enter a "
        "slip with --total.",
    )


def _few_enough(state: Falkenstein, cards: list[str]) -> list[str]:
    most = int(state.options.get("max-fortune-cards", len(cards)))
    if len(cards) > most:
        raise Refused(
            "too-many-cards", f"The house rules allow {most} Fortune card(s) in one total."
        )
    return cards


def _draw(state: Falkenstein, table: Table, who: int, choice: Choice, terms: list[str]) -> str:
    if state.version > 1 and table.for_player and choice.deck == MAIN and not choice.shared:
        card: Sealed = table.claim(BlindCard(*table.draw_blind(who, terms)), int, (who,), "card")
        return card.sealed
    [ref] = table.draw(who, random_deck(state, choice.deck), 1, terms)
    table.share(ref, "card", (who,))
    return ref


def _again(table: Table, who: int) -> str:
    """The card of the draw that a redo keeps."""
    assert table.body.redo is not None
    drawn = table.past.event(table.body.redo.entry).body.shares
    for share in drawn:
        if share.kind in ("blind", "card"):
            table.share(share.ref, share.kind, (who,))
    return next(share.ref for share in drawn if share.kind == "card")


def outcome_table(state: Falkenstein, difficulty: Sealed) -> OutcomeTable:
    return OutcomeTable(difficulty.sealed, str(state.options["unopposed-tie"]))


def open_row(table: Table, trial: Trial, entry: int | None) -> None:
    """If that earlier entry fixed each total's outcome, show that this is the one that it fixed."""
    for claim in () if entry is None else table.past.event(entry).body.claims:
        if isinstance(claim, OutcomeTable):
            side = trial.sides[0]
            assert entry is not None and side.total is not None and trial.outcome is not None
            row = OutcomeRow(entry, claim, side.total, trial.outcome)
            table.claim(row, str, (side.who,) if trial.private else None, "row")


def settle(
    state: Falkenstein, table: Table, sides: list[Side], difficulty: Sealed | None, private: bool
) -> Trial:
    """Publish the totals together, and the outcome. Without a difficulty, the second opposes."""
    audience = [side.who for side in sides] if private else None
    totals: list[Any] = [  # A slip brings its own.
        table.claim(Total(side.basis, side.cards), int, audience) if side.basis else side.total
        for side in sides
    ]
    outcome: str | Sealed
    if difficulty:
        tie = str(state.options["unopposed-tie"])
        outcome = table.claim(Outcome(totals[0], difficulty, tie), str, audience)
    elif private:
        outcome = table.claim(Outcome(*totals), str, audience)
    else:
        outcome = values.outcome(*totals)
    if isinstance(outcome, str) and outcome not in values.OUTCOMES:
        raise Refused("wrong-claim", "The claimed outcome is not one that the game has.")
    settled = [Side(s.who, None, s.kind, s.cards, t) for s, t in zip(sides, totals, strict=True)]
    return Trial(settled, outcome, private)
