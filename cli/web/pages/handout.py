"""One player's private page. All of it is in the markup, so it prints and reads without scripts.

With scripts, the hand is drawn again from the proof, once that has been checked.
"""

import re
from collections.abc import Sequence

import msgspec
import segno
from markupsafe import Markup

from cli.web.pages.page import embedded, export_of, render
from ledger.audit.proofs import proof_file, prove_entry
from ledger.audit.survey import Survey
from ledger.rules.names import fold
from ledger.rules.state import Character
from projections.viewer import Viewer

_SHORT = 2**18  # Bytes of a log that is still smaller than a page's own scripts.


def file_name(character: Character, suffix: str = "html") -> str:
    """The number keeps names distinct, and clear of those that Windows reserves."""
    words = re.findall("[a-z0-9]+", fold(character.name).replace("'", ""))
    return f"{'-'.join(words)[:60].rstrip('-') or 'character'}-{character.id}.{suffix}"


class Handouts:
    """Pages for any number of players, for which the log is read once. `view` is the key's."""

    def __init__(self, view: Viewer) -> None:
        self._view = view
        self._players = view.state.players()
        self._survey = Survey(view.log, view.state.session)
        self._export = export_of(view.log) if self._survey.bytes <= _SHORT else None
        self._receipt = receipt = view.log.head(view.log.size).receipt
        qr = segno.make(receipt, micro=False, error="m")
        self._qr = qr.svg_inline(omitsize=True, light="#fff", title="The receipt as a QR code")

    def render(self, characters: Sequence[Character]) -> str:
        """`characters` are one player's, and the page has only what they may know.

        It carries a proof of the entry that the game names, such as a deal. Failing that it has
        a short log whole, and of a long one only the first entry, which shows whose receipt it is.
        """
        view, pages = self._view, self._view.game.pages
        teller = view.teller_for([one.id for one in self._players[characters[0].holder]])
        handout = pages.handout(view.state, characters, teller)
        checked, carries = self._export, "export"
        if handout.proves is not None or checked is None:
            proof = prove_entry(self._survey, teller.knowledge, handout.proves or 0)
            checked, carries = embedded(proof_file(proof).decode()), "proof"
        return render(
            "handout.html",
            checked=checked,
            carries=carries,
            only_receipt=carries == "proof" and handout.proves is None,
            styles=["handout.css"],
            scripts=["handout.js"],
            title=view.state.title,
            session=view.state.session,
            last=view.log.size - 1,
            names=[character.name for character in characters],
            player=characters[0].player,
            sections=msgspec.to_builtins(handout.sections),
            worths=pages.cards(),
            receipt=self._receipt,
            qr=Markup(self._qr),
        )
