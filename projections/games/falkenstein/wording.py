"""Falkenstein's hands and sheets, for the terminal and for files."""

from ledger.chance.cards import read_card
from ledger.rules.falkenstein.decks import EventDrawn, HandDealt
from projections.games.common.wording import Wording
from projections.games.falkenstein.sentences import card_values
from projections.teller import Fields


class FalkensteinWording(Wording):
    no_hands = "Nobody holds Fortune cards."
    hands_hint = "Values are in suit. Off suit a card adds 1; any ace -5, RJ +20, BJ -10."
    no_pools = "Nobody has a willpower pool."
    routine = (*Wording.routine, HandDealt.TYPE, EventDrawn.TYPE)

    def worth(self, code: str) -> dict[str, int]:
        in_suit, off_suit = card_values(read_card(code))
        return {"in_suit": in_suit, "off_suit": off_suit}

    def card(self, code: str) -> str:
        card = read_card(code)
        return f"{card.symbol if card.suit else code} {card_values(card)[0]:+}".ljust(7)

    def traits(self, sheet: Fields) -> str:
        ranks = sheet["ranks"]
        told = [f"{name} {rank}" for name, rank in ranks.items() if rank not in (None, "Average")]
        rest = "sealed" if None in ranks.values() else "Average"
        return ", ".join([*told, f"{'others' if told else 'all'} {rest}"])

    def cells(self, fields: Fields) -> Fields:
        cells = dict(fields)
        if "card" in cells:
            cells["cards"] = [cells.pop("card")]
        if "event" in cells:
            cells["cards"] = [drawn["card"] for drawn in cells["event"]]
        return cells
