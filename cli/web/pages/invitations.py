"""Invitations to the table, as QR codes and as cards to print."""

from collections.abc import Mapping

import segno

from cli.web.pages.page import render_plain

WARNING = (
    "The browser will warn that the connection is not private, since the table made its own "
    "certificate. Choose Advanced or Show Details, and then go on to the site."
)


def qr_code(url: str) -> str:
    """As a `data:` URL. It is dark on white whatever the page's colours, or cameras miss it."""
    return segno.make(url, micro=False, error="m").svg_data_uri(light="white", omitsize=True)


def render_invitations(title: str, invites: Mapping[str, str], warns: bool) -> str:
    cards = [(name, url, qr_code(url)) for name, url in invites.items()]
    return render_plain("invitations.html", title=title, cards=cards, warning=WARNING * warns)
