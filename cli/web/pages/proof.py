"""A proof as a page that checks itself."""

from cli.web.pages.page import embedded, render


def render_proof(proof_json: str, title: str, shown: list[str]) -> str:
    """`shown` says in words what the proof shows, as `fairdeal verify` would."""
    return render("proof.html", checked=embedded(proof_json), title=title, shown=shown)
