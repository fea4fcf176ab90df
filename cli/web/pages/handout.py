"""One player's private page. All of it is in the markup, so it prints and reads without scripts."""

import re
from collections.abc import Sequence

import segno
from markupsafe import Markup

from cli.web.pages.page import export_of, render
from ledger.audit.proofs import make_proof, proof_file
from ledger.rules.dicepool.values import MOST_DOTS
from ledger.rules.falkenstein.state import Falkenstein
from ledger.rules.falkenstein.values import NATURES
from ledger.rules.names import fold
from ledger.rules.state import Character
from projections.teller import codes
from projections.viewer import Viewer


def file_name(character: Character) -> str:
    """The number keeps names distinct, and clear of those that Windows reserves."""
    words = re.findall("[a-z0-9]+", fold(character.name).replace("'", ""))
    return f"{'-'.join(words)[:60].rstrip('-') or 'character'}-{character.id}.html"


def render_handout(view: Viewer, characters: Sequence[Character]) -> str:
    """`characters` are one player's, and `view` is what they may know.

    The page carries a proof of the hand. Without a hand, it carries the export.
    """
    log, state = view.log, view.state
    names, holder = [character.name for character in characters], characters[0].holder
    hand, banked = None, []
    if isinstance(state, Falkenstein):
        hand = state.hands.get(holder)
        banked = [b.card for key, b in state.banked.items() if key == holder and not b.used]
    proof = hand and make_proof(log, view.book.key, hand.dealt, names[0], False, ())[0]
    receipt = log.head(log.size).receipt
    qr = segno.make(receipt, micro=False, error="m")
    return render(
        "handout.html",
        checked=proof_file(proof).decode() if proof else export_of(log),
        carries="proof" if hand else "export",
        styles=["handout.css"],
        title=state.title,
        rules=log.origin.created.rules,
        session=state.session,
        last=log.size - 1,
        names=names,
        player=characters[0].player,
        hand=codes(map(view.teller.card, hand.cards)) if hand else None,
        banked=codes(map(view.teller.card, banked)),
        sheets=[sheet for sheet in view.sheets() if sheet["name"] in names],
        pools=view.pools(),
        natures=NATURES,
        most_dots=MOST_DOTS,
        receipt=receipt,
        qr=Markup(qr.svg_inline(omitsize=True, light="#fff", title="The receipt as a QR code")),
    )
