"""The moves of a challenge or contest: starting, answering, redoing and dropping it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger.chance.cards import read_card
from ledger.chance.sealed import Sealed
from ledger.errors import Refused, Unreadable
from ledger.rules.common.corrections import RulingGiven
from ledger.rules.events import Event, Hidden
from ledger.rules.falkenstein import challenges, trials
from ledger.rules.falkenstein.slips import ChallengeReported, ContestReported, Slip
from ledger.rules.falkenstein.state import MAIN, Falkenstein
from ledger.rules.falkenstein.typing_in import (
    ability_named,
    held_cards,
    is_best,
    named_cards,
    sealed_difficulty,
    slip_total,
)
from ledger.rules.moves.base import Desk, EntryName, Move, for_players, is_entry, listed
from ledger.rules.moves.common import Rule, to_redo, void_for_redo, withdraw_ask
from ledger.rules.moves.last import own_entry
from ledger.rules.names import check_text, fold, nearest
from ledger.rules.past import citing
from ledger.rules.table import check_version


class _Choosing(Move, frozen=True, kw_only=True):
    """At most one of `stand`, `play` (cards, or "best"), `draw` and `reported`.

    Without a `deck`, a keyed player draws off a whole pack, and anyone else from the main deck.
    What was played with real cards may say `when`.
    """

    stand: bool = False
    play: Sequence[str] = ()
    draw: bool = False
    reported: str | None = None
    deck: str | None = None
    purpose: str = ""
    when: str | None = None

    def _timed(
        self, desk: Desk, choice: trials.Choice | None, before: str = ""
    ) -> trials.Choice | None:
        """A redo with real cards keeps the time that it had `before`, unless another is given."""
        if choice and choice.is_real:
            return replace(choice, when=before if self.when is None else desk.moment(self.when))
        if self.when is not None:
            raise trials.only_real_cards()
        return choice

    def _choice(self, desk: Desk, who: int, suit: str) -> trials.Choice | None:
        if sum(map(bool, (self.stand, self.play, self.draw, self.reported is not None))) > 1:
            raise Unreadable("bad-choice", "Give one of --stand, --play, --draw and --reported.")
        if self.deck not in (None, MAIN) and not self.draw:
            raise Unreadable("bad-choice", "--deck goes with --draw.")
        if self.play and desk.game(Falkenstein).is_on_paper(who):
            return trials.Choice("paper", named=named_cards(desk, who, listed(self.play)))
        if self.play:
            return trials.Choice("play", held_cards(desk, who, listed(self.play), suit))
        if self.reported is not None:
            return trials.Choice("reported", card=desk.seal(read_card(self.reported).number))
        if self.draw:
            deck = MAIN if self.deck is None else fold(self.deck)
            shared = self.deck is not None and deck == MAIN and desk.state.version > 1
            return trials.Choice("draw", deck=deck, shared=int(shared))
        return trials.Choice("stand") if self.stand else None

    def _required(self, desk: Desk, who: int, suit: str) -> trials.Choice:
        if choice := self._timed(desk, self._choice(desk, who, suit)):
            return choice
        raise _no_choice()


def _no_choice() -> Unreadable:
    return Unreadable("bad-choice", "Choose with --stand, --play CARDS, --draw or --reported.")


class _Mistyped(NamedTuple):
    """The entry to keep chance from, unless it was only asked; what opened it, and what chose."""

    entry: int | None
    opening: Any
    choosing: Any


class _Attempting(_Choosing, frozen=True, kw_only=True):
    private: bool = False
    follows: EntryName | None = None
    total: int | None = None

    def _attempt(
        self, desk: Desk, parties: Sequence[int], before: _Mistyped | None, **abilities: str
    ) -> dict[str, Any]:
        """The fields that challenges and contests share. A redo fills in what was not given."""
        state, who = desk.game(Falkenstein), parties[0]
        follows, private, redo, kept, purpose = None, self.private, None, None, self.purpose
        if before:
            redo, opening, choosing = before
            terms = desk.value(opening.private.sealed) if opening.private else {}
            follows, private = opening.follows, private or opening.private is not None
            kept, purpose = choosing.choice, purpose or terms.get("purpose", opening.purpose)
            from_hand = kept and kept.kind in trials.FROM_HAND
            if from_hand and state.holder(who) != state.characters[choosing.who].holder:
                kept = None  # Fortune cards go back to their own hand.
        follows = follows if self.follows is None else self._push(desk, *parties)
        terms = self._terms(desk, follows, private, **abilities, purpose=purpose)
        fields = {"who": who, **terms, **({"redo": redo} if redo else {})}
        when = before.choosing.happened() if before else ""
        if self._is_slip(before):
            return fields | self._slip(desk, before, "private" in terms, when)
        same = kept and len(kept.cards) == 1 and is_best(self.play)
        if same:
            desk.warn(f"A redo keeps the card of #{redo}. To play another, name it, not `best`.")
        suit = state.suits[abilities["ability"]]
        choice = kept if same else self._choice(desk, who, suit) or kept
        return fields | {"choice": self._timed(desk, choice, when)}

    def _is_slip(self, before: _Mistyped | None) -> bool:
        return self.total is not None or bool(before and isinstance(before.opening, Slip))

    def _slip(
        self, desk: Desk, before: _Mistyped | None, private: bool, when: str
    ) -> dict[str, Any]:
        if self.stand or self.play or self.draw or (self.reported, self.deck) != (None, None):
            raise Unreadable(
                "bad-choice",
                "A slip has a total, and no card. Give either --total or a choice such as --play.",
            )
        if before and before.entry and not isinstance(before.opening, Slip):
            raise Refused(
                "bad-redo", f"#{before.entry} is no slip. Void it, and then enter the slip anew."
            )
        total = slip_total(
            desk, self.total, getattr(before and before.opening, "total", None), private
        )
        return {"total": total, "when": when if self.when is None else desk.moment(self.when)}

    def _terms(self, desk: Desk, follows: int | None, private: bool, **given: str) -> Any:
        """The fields that say what is attempted, sealed together if it is private."""
        check_text(self.purpose)
        terms = {"purpose": self.purpose, **given}
        if follows is not None:
            private |= getattr(desk.past.event(follows).body.result, "private", False)
        return {"follows": follows} | ({"private": desk.seal(terms)} if private else terms)

    def _push(self, desk: Desk, *parties: int) -> int | None:
        def is_open(event: Event) -> bool:
            return (
                _is_push(desk, event)
                and challenges.same_sides(event.body.result, parties)
                and challenges.follow_up(desk.past, event.seq) is None
            )

        if self.follows is None:
            return None
        return _settled(desk, desk.entry(self.follows, is_open, "push of theirs to follow")).seq


def _is_push(desk: Desk, event: Event) -> bool:
    trial = event.body.result
    if not isinstance(trial, trials.Trial):
        return False
    try:
        outcome = trial.outcome
        return bool(
            (desk.value(outcome.sealed) if isinstance(outcome, Sealed) else outcome) == "push"
        )
    except Hidden:
        return False


def _settled(desk: Desk, event: Event) -> Event:
    """The answer to a challenge or contest, where it has one."""
    answers = (
        e for e in citing(desk.past, event.seq) if e.type == challenges.ChallengeAnswered.TYPE
    )
    return next(answers, event)


class DropPush(Move, frozen=True):
    """The sides let a push rest. It is logged as a ruling, and so is as secret as the push."""

    entry: EntryName = "last"

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Falkenstein)
        ends = RulingGiven | challenges.Attempt

        def is_open(event: Event) -> bool:
            later = (each.body.command for each in citing(desk.past, event.seq))
            return _is_push(desk, event) and (
                event.seq in state.rulings or not any(isinstance(c, ends) for c in later)
            )

        event = _settled(desk, own_entry(desk, self.entry, is_open, "push to drop"))
        if not is_open(event):
            raise Refused(
                "not-a-push", f"#{event.seq} is no push that waits. See `fairdeal show pending`."
            )
        desk.carry_out(Rule(event.seq, "The matter is dropped."))


def _unopposed(event: Event) -> bool:
    command = event.body.command
    return isinstance(command, challenges.Attempt | challenges.ChallengeAnswered) and (
        len(event.body.result.sides) == 1
    )


def _opposed(event: Event) -> bool:
    trial = event.body.result
    return isinstance(trial, trials.Trial) and len(trial.sides) > 1


def _take_back(desk: Desk, name: EntryName, opposed: bool) -> _Mistyped:
    """Void a challenge or contest, with its answer."""
    applies, what = (_opposed, "contest") if opposed else (_unopposed, "unopposed challenge")
    kind = (challenges.ContestOpened if opposed else challenges.ChallengeMade).TYPE
    event = to_redo(desk, name, applies, kind, f"{what} to redo")
    if asked := withdraw_ask(desk, event, kind):
        return _Mistyped(None, asked, asked)
    event = opened = _settled(desk, event)
    if not applies(event):
        raise Refused("bad-redo", f"#{event.seq} is no {what}. Name one, or use `fairdeal void`.")
    void_for_redo(desk, event)
    if isinstance(event.body.command, challenges.ChallengeAnswered):
        opened = desk.past.event(event.body.command.entry)
        void_for_redo(desk, opened)
    chosen = opened if opposed else event
    return _Mistyped(chosen.seq, opened.body.command, chosen.body.command)


class Challenge(_Attempting, frozen=True):
    """Without a choice it stays open until answered. A `redo` keeps the choice and card it had.

    With a `total` in place of a choice, it is entered from a slip.
    """

    name: str
    ability: str
    difficulty: int | str
    redo: EntryName | None = None

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Falkenstein)
        who, ability = desk.who(self.name), ability_named(state, self.ability)
        before = None if self.redo is None else _take_back(desk, self.redo, opposed=False)
        fields = self._attempt(desk, [who], before, ability=ability)
        difficulty = sealed_difficulty(desk, self.difficulty)
        kind = ChallengeReported if self._is_slip(before) else challenges.ChallengeMade
        desk.step(kind(difficulty=difficulty, **fields))


@for_players
class Contest(_Attempting, frozen=True):
    """A `redo` keeps the choices and cards that both sides had.

    With `total` and `their_total` in place of a choice, it is entered from a slip.
    """

    name: str
    ability: str
    against: str
    resist: str
    redo: EntryName | None = None
    their_total: int | None = None

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Falkenstein)
        who, against = desk.who(self.name), desk.who(self.against)
        ability, resist = ability_named(state, self.ability), ability_named(state, self.resist)
        before = None
        if self.redo is not None:
            # Before the voids, since a further GM's copy cannot try what comes after them.
            check_version(state, challenges.ContestOpened(who=who, against=against, redo=1))
            before = _take_back(desk, self.redo, opposed=True)
        theirs = getattr(before and before.opening, "their_total", None)
        if theirs is None and (self.total is None) != (self.their_total is None):
            raise Unreadable("usage", "A contest's slip needs both --total and --their-total.")
        fields = self._attempt(desk, [who, against], before, ability=ability, resist=resist)
        if self._is_slip(before):
            theirs = slip_total(desk, self.their_total, theirs, "private" in fields)
            desk.step(ContestReported(against=against, their_total=theirs, **fields))
            return
        if fields["choice"] is None:
            raise _no_choice()
        desk.step(challenges.ContestOpened(against=against, **fields))


def _waiting_for(desk: Desk, name: str) -> int:
    """The one challenge or contest that waits for a character."""
    state = desk.game(Falkenstein)
    try:
        character = state.find(name)
    except Refused as no:
        if no.code != "unknown-character":
            raise
        near = nearest(name, (other.name for other in state.characters.values()))
        raise Unreadable(
            "bad-entry", f"“{name}” is no entry or character.{near} Write 12, last or a name."
        ) from None
    if (own := desk.own_characters()) is not None and character.id not in own:
        raise Refused("not-your-character", "You can answer only for your own characters.")
    theirs = {seq: who for seq, who in state.waiting.items() if who == character.id}
    found = sorted(desk.answerable(theirs))
    if not found:
        raise Refused(
            "not-waiting",
            f"Nothing waits for {character.name}'s answer. See `fairdeal show pending`.",
        )
    if len(found) > 1:
        numbers = ", ".join(f"#{seq}" for seq in found)
        raise Refused("ambiguous-name", f"{numbers} all wait for {character.name}. Name the entry.")
    return found[0]


@for_players
class Answer(_Choosing, frozen=True):
    """`entry` may also name the character who answers."""

    entry: EntryName = "last"

    def _carry_out(self, desk: Desk) -> None:
        state = desk.game(Falkenstein)
        waiting = desk.answerable(state.waiting)
        named = self.entry if is_entry(self.entry) else _waiting_for(desk, str(self.entry))
        event = own_entry(desk, named, waiting, "challenge or contest waiting for an answer")
        if event.seq not in state.waiting:
            raise challenges.not_waiting(event.seq)
        side: trials.Side = event.body.result.sides[-1]
        assert side.basis is not None
        try:
            suit = side.basis.chosen(desk)[1]
        except Hidden:
            raise Refused("not-your-character", "This key is no part of that challenge.") from None
        choice = self._required(desk, side.who, suit)
        desk.step(challenges.ChallengeAnswered(event.seq, side.who, choice, self.purpose))
