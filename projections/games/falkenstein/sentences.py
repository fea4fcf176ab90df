"""Falkenstein, in words."""

from collections.abc import Mapping
from typing import Any

from ledger.chance.cards import PACK, Card
from ledger.chance.sealed import Sealed
from ledger.rules.common.versions import is_upgraded
from ledger.rules.events import Event
from ledger.rules.falkenstein import actions, challenges, decks, values
from ledger.rules.falkenstein.paper import HandReported
from ledger.rules.falkenstein.sheets import Ranks
from ledger.rules.falkenstein.slips import Slip
from ledger.rules.falkenstein.state import EVENTS, FORTUNE, MAIN, Falkenstein
from ledger.rules.falkenstein.trials import FROM_HAND, Choice, Side, Trial, TrialCommand
from ledger.rules.falkenstein.voids import Refunds
from projections import times
from projections.games.common.holdings import Due
from projections.games.common.sentences import Sentences
from projections.games.falkenstein.actions import item_of, opponent_of
from projections.teller import Fields, Teller, Told, aside, codes, counted, listed, symbols

_OUTCOMES = {"overwhelming": "an overwhelming success"}


def outcome_named(outcome: str) -> str:
    return _OUTCOMES.get(outcome, f"a {outcome}")


def card_values(card: Card) -> tuple[int, int]:
    """What a card adds in its own suit, and in any other."""
    return values.card_value(card, card.suit), values.card_value(card, None)


def ranks_of(state: Falkenstein, who: int, teller: Teller) -> dict[str, Any]:
    """Every ability's rank, or None where it is sealed."""
    sealed = state.ranks[who]
    return {
        ability: teller.value(Sealed(sealed[ability]), int) if ability in sealed else values.AVERAGE
        for ability in sorted(state.suits)
    }


_CONTEST_TERMS = {
    "name": "the character",
    "ability": "the ability",
    "against": "the defender",
    "resist": "the defender's ability",
}
_CONTEST_RESULT = {
    "total": "the total",
    "difficulty": "the defender's total",
    "outcome": "the outcome",
}
_CHALLENGE = {
    "name": "the character",
    "ability": "the ability",
    "difficulty": "the difficulty",
    "outcome": "the outcome",
}
_SLIP = {**_CHALLENGE, "total": "the total"}


class FalkensteinSentences(Sentences):
    STAKES = _CHALLENGE

    def stakes(self, fields: Fields) -> Mapping[str, str]:
        if fields.get("choice") == "slip":
            return _CONTEST_TERMS | _CONTEST_RESULT if "against" in fields else _SLIP
        if "against" not in fields:
            return self.STAKES
        return _CONTEST_TERMS if fields["waiting"] else _CONTEST_RESULT

    def tell(self, event: Event, teller: Teller) -> Told:
        match command := event.body.command:
            case decks.DeckShuffled():
                return _shuffled(command, event, teller)
            case decks.HandDealt():
                return _dealt(command, event, teller)
            case HandReported():
                return _dealt_on_paper(command, teller)
            case decks.CardDrawn():
                return _drawn(command, event, teller)
            case decks.EventDrawn():
                return _random_event(command, event, teller)
            case challenges.Attempt():
                return _attempted(command, event, teller)
            case challenges.ChallengeAnswered():
                return _answered(command, event, teller)
            case actions.ActionResolved():
                return _resolved(command, event, teller)
            case actions.ActionAnswered():
                return _answered_in_words(command, teller)
            case actions.ActionsClosed():
                return _closed(command, teller)
            case actions.CardBanked():
                return _banked(command, teller)
            case actions.ActionsSubmitted():
                return _submitted(command, event, teller)
        return super().tell(event, teller)

    def task(self, due: Due, teller: Teller) -> str:
        match due.kind:
            case "answer":
                return f"answer {_question(due.entry, teller)}"
            case "actions":
                who, begun = due.detail
                task = "finish and close" if begun else "resolve"
                return f"{task} {teller.name(who)}'s out-of-game actions"
        return super().task(due, teller)

    def ruling_due(self, seq: int, teller: Teller) -> tuple[str, str] | None:
        body = teller.past.event(seq).body
        name = teller.name(body.command.characters(body.result)[0])
        if not isinstance(body.result, Trial):
            return "event", f"rule on {name}'s random event"
        if (outcome := teller.value(body.result.outcome, str)) in values.NEEDS_RULING:
            what = _OUTCOMES.get(outcome, outcome).removeprefix("an ")
            return "ruling", f"rule on {name}'s {what}"
        if outcome == "push" and is_upgraded(teller.state, teller.past, seq):
            rivals = "".join(f" against {teller.name(side.who)}" for side in body.result.sides[1:])
            return "push", f"drop or follow up {name}'s push{rivals}"
        return None

    def asked(self, command: object, teller: Teller) -> str:
        purpose = aside(getattr(command, "purpose", ""))
        if isinstance(command, decks.HandDealt):
            return f"a Fortune hand{purpose}"
        if isinstance(command, challenges.Attempt):
            against = getattr(command, "against", None)
            rival = "" if against is None else f" against {teller.name(against)}"
            terms = terms_of(command, teller)
            ability = terms["ability"] or "a private matter"
            return f"{_chosen(command.choice)} on {ability}{rival}{aside(terms['purpose'])}"
        if isinstance(command, challenges.ChallengeAnswered):
            return f"{_chosen(command.choice)} to answer #{command.entry}"
        return f"a card{purpose}"

    def changes(self, sheet: Ranks, teller: Teller, new: bool) -> Told:
        traits = {ability: teller.value(rank, int) for ability, rank in sheet.ranks}
        told = [
            f"{ability} {values.RANK_NAMES.get(rank, '(sealed)')}"
            for ability, rank in traits.items()
            if not new or rank not in (None, values.AVERAGE)
        ]
        told += [f"{ability} belongs to {suit}" for ability, suit in sheet.suits]
        return ", ".join(told), {"traits": traits}

    def refunds(self, result: Refunds, teller: Teller) -> Told:
        told = []
        if result.cards and result.who is not None:
            told.append(f"{teller.name(result.who)} takes back {_fortune(result.cards, teller)}.")
        if result.banked_again:
            told.append("The banked card counts again.")
        if result.reopens is not None:
            told.append(f"#{result.reopens} waits for its answer again.")
        return " ".join(told), {"cards": codes(map(teller.card, result.cards))}


def _with_cards(what: str, refs: list[str], teller: Teller) -> str:
    shown = symbols(map(teller.card, refs))
    return f"{what} ({shown})" if shown else what


def _fortune(refs: list[str], teller: Teller) -> str:
    return _with_cards(counted(len(refs), "Fortune card"), refs, teller)


def _chosen(choice: Choice | None) -> str:
    """An honest ask is always for a drawn card. Any other must not pass for one."""
    if choice is None or choice.kind == "stand":
        return "no card"
    if choice.kind == "play":
        return f"a play of {counted(len(choice.cards), 'Fortune card')}"
    return "a card" if choice.kind == "draw" else "a card that the GM typed in"


def _shuffled(command: decks.DeckShuffled, event: Event, teller: Teller) -> Told:
    deck = event.body.deck
    assert deck is not None
    size = deck.packs * (PACK + deck.jokers)
    if command.who:
        name = teller.name(command.who)
        text = f"A Fortune deck of {size} cards is committed for {name} alone."
        return text, {"deck": command.name, "size": size, "name": name}
    kinds = {FORTUNE: "Fortune deck", EVENTS: "event deck", MAIN: "random deck"}
    name = kinds.get(command.name, f"random deck “{command.name}”")
    return f"A fresh {name} of {size} cards is committed.", {"deck": command.name, "size": size}


def _dealt(command: decks.HandDealt, event: Event, teller: Teller) -> Told:
    name, cards = teller.name(command.who), [teller.card(ref) for ref in event.body.result.cards]
    text = f"{name} is dealt {counted(len(cards), 'Fortune card')}{aside(command.purpose)}"
    if all(cards):
        worth = ((card.symbol, *card_values(card)) for card in cards if card)
        text += ": " + ", ".join(f"{c} {a:+}" + f"/{b:+}" * (a != b) for c, a, b in worth)
    return text + ".", {"name": name, "cards": codes(cards), "purpose": command.purpose}


def _dealt_on_paper(command: HandReported, teller: Teller) -> Told:
    name, size = teller.name(command.who), int(teller.state.options["hand-size"])
    text = f"{name} is dealt {counted(size, 'Fortune card')} on paper{aside(command.purpose)}."
    fields = {"cards": [None] * size, "packs": command.packs, "purpose": command.purpose}
    return text, {"name": name, **fields}


def _drawn(command: decks.CardDrawn, event: Event, teller: Teller) -> Told:
    name, card = teller.name(command.who), teller.card(event.body.result.cards[0])
    what = "a hidden card" if command.hidden else "a card"
    deck = f" from “{command.deck}”" * (command.deck != MAIN)
    text = f"{name} draws {what}{deck}{aside(command.purpose)}{f': {card.symbol}' if card else ''}."
    fields = {"card": card.code if card else None, "deck": command.deck}
    return text, {"name": name, **fields, "purpose": command.purpose}


def _random_event(command: decks.EventDrawn, event: Event, teller: Teller) -> Told:
    name, drawn, told = teller.name(command.who), [], []
    for card in map(teller.card, event.body.result.cards):
        drawn.append(dict.fromkeys(("card", "fortune", "nature")))
        if card and card.suit:
            fortune, nature = values.fortune(card), values.NATURES[card.suit]
            drawn[-1] = {"card": card.code, "fortune": fortune, "nature": nature}
            told.append(f"{card.symbol} ({fortune}, {nature})")
    discarded = [teller.card(ref) for ref in event.body.result.discarded]
    text = f"{name}'s random event: {listed(told) or counted(len(drawn), 'sealed card')}"
    text += f", after discarding {symbols(discarded)}." if discarded else "."
    fields = {"event": drawn, "discarded": codes(discarded), "purpose": command.purpose}
    return text, {"name": name, **fields}


def terms_of(command: Any, teller: Teller) -> Fields:
    """The ability, any resisting ability or shift, and the purpose, whether sealed or not."""
    sealed = command.terms if isinstance(command, actions.ActionResolved) else command.private
    given = teller.value(sealed, dict) or {} if sealed else None
    names = ["ability", "purpose"]
    names += ["resist"] * hasattr(command, "resist")
    names += ["shift"] * isinstance(command, actions.ActionResolved)
    return {name: getattr(command, name) if given is None else given.get(name) for name in names}


def _question(seq: int, teller: Teller) -> str:
    body = teller.past.event(seq).body
    terms, first = terms_of(body.command, teller), body.result.sides[0]
    if not isinstance(body.command, challenges.ContestOpened):
        return f"a challenge on {terms['ability'] or 'a private matter'}{aside(terms['purpose'])}"
    # F9: the kind of card and how many, and never which.
    kinds = {
        "stand": "no card",
        **dict.fromkeys(FROM_HAND, counted(len(first.cards), "Fortune card")),
    }
    cards = kinds.get(first.kind, "one random card")
    answer = f" with {terms['resist']}" if terms["resist"] else ""
    return (
        f"{teller.name(first.who)}'s contest{answer}, facing {cards} "
        f"on {terms['ability'] or 'a private matter'}{aside(terms['purpose'])}"
    )


def _does(side: Side, ability: object, teller: Teller) -> str:
    if side.kind == "play":
        does = f"plays {_fortune(side.cards, teller)}"
    elif side.kind == "paper":
        does = f"plays {_with_cards(counted(len(side.cards), 'paper card'), side.cards, teller)}"
    elif side.kind == "slip":
        return f"{teller.name(side.who)} uses {ability or 'a sealed ability'}"
    elif side.kind == "stand":
        does = "stands"
    else:
        what = "draws a card" if side.kind == "draw" else "draws a card at the table"
        does = _with_cards(what, side.cards, teller)
    return f"{teller.name(side.who)} {does} on {ability or 'a sealed ability'}"


def _trial(opening: Any, trial: Trial, teller: Teller) -> Told:
    """A challenge, contest or action, told from the entry that opened it and its latest state."""
    terms, first, last = terms_of(opening, teller), trial.sides[0], trial.sides[-1]
    opposed = len(trial.sides) > 1
    total, outcome = teller.value(first.total, int), teller.value(trial.outcome, str)
    difficulty = teller.value(last.total if opposed else opening.difficulty, int)
    fields = {
        "name": teller.name(first.who),
        **terms,
        "choice": first.kind,
        "cards": codes(map(teller.card, first.cards)),
        "total": total,
        "difficulty": difficulty,
        "outcome": outcome,
        "private": trial.private,
        "waiting": trial.outcome is None,
        "follows": getattr(opening, "follows", None),
        "redo": getattr(opening, "redo", None) or None,
    }
    if opposed:
        cards = codes(map(teller.card, last.cards))
        fields |= {"against": teller.name(last.who), "defence": last.kind, "defence_cards": cards}
    purpose = aside(terms["purpose"])
    if first.kind is None:
        text = f"{fields['name']} is challenged on {terms['ability'] or 'a sealed ability'}"
        level = "" if difficulty is None else f", difficulty {difficulty}"
        return f"{text}{purpose}{level}, and has to answer.", fields
    text = _does(first, terms["ability"], teller)
    if trial.outcome is None:
        resist = f" with {terms['resist']}" if terms["resist"] else ""
        return f"{text}{purpose}. {fields['against']} has to answer{resist}.", fields
    if opposed:
        text += f", and {_does(last, terms['resist'], teller)}"
    if (shift := terms.get("shift")) and isinstance(shift, int):
        text += f", shifted {counted(abs(shift), 'rank')} {'up' if shift > 0 else 'down'}"
    if outcome is None:
        return f"{text}{purpose}: the result is private.", fields
    score = str(total) if difficulty is None else f"{total} against {difficulty}"
    whose = f" for {fields['name']}" * (opposed and outcome != "push")
    return f"{text}{purpose}: {score}, {outcome_named(outcome)}{whose}.", fields


def _dated(command: TrialCommand, text: str, fields: Fields) -> Told:
    when, slip = command.happened(), isinstance(command, Slip)
    if not (when or slip):
        return text, fields
    source = "From a slip" if slip else "Played on paper"
    source += f", dated {times.happened(when)}" if when else ""
    return f"{source}: {text}", fields | {"when": when or None}


def _attempted(command: challenges.Attempt, event: Event, teller: Teller) -> Told:
    text, fields = _trial(command, event.body.result, teller)
    text, fields = _dated(command, text, fields)
    follows, redo = fields["follows"], fields["redo"]
    if redo:
        return f"Redoing #{redo}{f', which follows #{follows}' * bool(follows)}: {text}", fields
    return f"Following #{follows}: " * bool(follows) + text, fields


def _answered(command: challenges.ChallengeAnswered, event: Event, teller: Teller) -> Told:
    text, fields = _trial(teller.past.event(command.entry).body.command, event.body.result, teller)
    text, fields = _dated(command, text, fields)
    purpose = fields["purpose"] or command.purpose or fields["purpose"]
    if "against" in fields:  # Each half of a contest redoes its own.
        fields["redo"] = command.redo or None
        text = f"Redoing #{command.redo}: " * bool(command.redo) + text
    return text, fields | {"answers": command.entry, "purpose": purpose}


def _resolved(command: actions.ActionResolved, event: Event, teller: Teller) -> Told:
    text, fields = _trial(command, event.body.result, teller)
    fields |= {"submission": command.submission, **item_of(command, teller)}
    if opponent := opponent_of(command, teller):
        fields |= {"against": teller.name(opponent[0]), "resist": opponent[1]}
        text += " The difficulty is {against}'s {resist}, a GMs' secret.".format_map(fields)
    if fields["action"]:
        text += " It answers item {item}: “{action}”".format_map(fields)
    return f"Out of game, {text}", fields


def _answered_in_words(command: actions.ActionAnswered, teller: Teller) -> Told:
    name, answer = teller.name(command.who), teller.value(command.text, str)
    item = item_of(command, teller)
    which = f"item {item['item']}" if item["action"] else "one"
    text = f"The GM answers {which} of {name}'s out-of-game actions{aside(item['action'])}"
    text += f": “{answer}”" if answer else ", under seal."
    return text, {"name": name, "submission": command.submission, **item, "answer": answer}


def _closed(command: actions.ActionsClosed, teller: Teller) -> Told:
    name = teller.name(command.who)
    text = f"The GM closes {name}'s list of out-of-game actions."
    return text, {"name": name, "submission": command.submission}


def _banked(command: actions.CardBanked, teller: Teller) -> Told:
    name, [card] = teller.name(command.who), codes([teller.card(command.ref)])
    what = "one paper card" if isinstance(command.card, Sealed) else "one Fortune card"
    text = f"{name} banks {_with_cards(what, [command.ref], teller)} for out-of-game actions."
    return text, {"name": name, "card": card}


def _submitted(command: actions.ActionsSubmitted, event: Event, teller: Teller) -> Told:
    name, replaces = teller.name(command.who), event.body.result.replaces
    lines, use = teller.value(command.text, str), teller.value(command.card_use, str)
    text = f"{name} submits out-of-game actions" + (
        f", in place of #{replaces}" if replaces else ""
    )
    text += f": “{' / '.join(filter(None, lines.splitlines()))}”" if lines else ", under seal."
    text += f" The banked card: “{use}”" if use else ""
    return text, {"name": name, "actions": lines, "card_use": use}
