"""One player's private page. All of it is in the markup, so it prints and reads without scripts.

With scripts, the hand is drawn again from the proof, once that has been checked.
"""

import re
from collections.abc import Sequence

import msgspec
import segno
from markupsafe import Markup

from cli.web.pages.page import embedded, export_of, render
from ledger.audit.proofs import make_proof, proof_file
from ledger.rules.names import fold
from ledger.rules.state import Character
from projections.viewer import Viewer


def file_name(character: Character, suffix: str = "html") -> str:
    """The number keeps names distinct, and clear of those that Windows reserves."""
    words = re.findall("[a-z0-9]+", fold(character.name).replace("'", ""))
    return f"{'-'.join(words)[:60].rstrip('-') or 'character'}-{character.id}.{suffix}"


def render_handout(view: Viewer, characters: Sequence[Character]) -> str:
    """`characters` are one player's, and `view` is what they may know.

    The page carries a proof of the entry that the game names, such as a deal, or else the export.
    """
    log, state = view.log, view.state
    names = [character.name for character in characters]
    pages = view.game.pages
    handout, proof = pages.handout(state, characters, view.teller), None
    if handout.proves is not None:
        proof = make_proof(log, view.book.key, handout.proves, names[0], False, ())[0]
    receipt = log.head(log.size).receipt
    qr = segno.make(receipt, micro=False, error="m")
    return render(
        "handout.html",
        checked=embedded(proof_file(proof).decode()) if proof else export_of(log),
        carries="proof" if proof else "export",
        styles=["handout.css"],
        scripts=["handout.js"],
        title=state.title,
        session=state.session,
        last=log.size - 1,
        names=names,
        player=characters[0].player,
        sections=msgspec.to_builtins(handout.sections),
        worths=pages.cards(),
        receipt=receipt,
        qr=Markup(qr.svg_inline(omitsize=True, light="#fff", title="The receipt as a QR code")),
    )
