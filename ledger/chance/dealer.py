"""Every dealing secret, derived from a key and a published nonce, so that none is stored."""

from ledger.chance.decks import DeckCommitment, card_ref, commit_pair
from ledger.chance.lanes import BLINDS, blind_tip, chain
from ledger.chance.sealed import seal
from ledger.log.canonical import b64
from ledger.log.envelopes import Opening
from ledger.log.keys import Key

_KEPT = 128


class Dealer:
    def __init__(self, key: Key, campaign: str) -> None:
        self._key = key
        self._campaign = campaign
        self._chains: dict[str, list[str]] = {}
        self._orders: dict[str, list[int]] = {}

    def _secret(self, label: str, nonce: str, *fields: int) -> str:
        return b64(self._key.derive(label, self._campaign, nonce, *fields))

    def link(self, nonce: str, n: int) -> str:
        if nonce not in self._chains:
            if len(self._chains) >= _KEPT:
                del self._chains[next(iter(self._chains))]
            self._chains[nonce] = chain(self._secret("lane", nonce))
        return self._chains[nonce][n]

    def blind_value(self, nonce: str, k: int) -> Opening:
        salt = self._secret("blind salt", nonce, k)
        return seal(self._campaign, salt, self._secret("blind value", nonce, k))

    def blinds_from(self, nonce: str, k: int) -> str:
        """The tip that commits to a lane's blind values from number `k` on."""
        tip = self._secret("blind end", nonce)
        for index in reversed(range(k, BLINDS)):
            tip = blind_tip(self.blind_value(nonce, index).ref, tip)
        return tip

    def _order(self, nonce: str, size: int) -> list[int]:
        if nonce not in self._orders:
            # Sorting by independent 256-bit keys gives a uniform shuffle.
            self._orders[nonce] = sorted(range(size), key=lambda c: self._secret("order", nonce, c))
        return self._orders[nonce]

    def shuffle(self, deck: str, size: int, nonce: str) -> DeckCommitment:
        """The table fills in the deck's name, and what its cards are."""
        order = self._order(nonce, size)
        by_slot, by_card = [""] * len(order), [""] * len(order)
        for slot, card in enumerate(order):
            salt = self._secret("salt", nonce, slot)
            by_slot[slot], by_card[card] = commit_pair(self._campaign, deck, slot, card, salt)
        return DeckCommitment(deck, "", 0, 0, nonce, by_slot, by_card)

    def open_card(self, deck: DeckCommitment, slot: int) -> Opening:
        card = self._order(deck.nonce, len(deck.by_slot))[slot]
        return Opening(card_ref(deck.deck, slot), self._secret("salt", deck.nonce, slot), card)
