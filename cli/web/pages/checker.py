"""The verifier that runs in a browser, as text to put into a page.

Its sources are in `verifier/`. They follow docs/format.md and docs/rules.md, and share no code with
`ledger`. The tests hold the two verifiers to the same verdicts.
"""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

# Each may use, while it loads, only what those before it define.
_SCRIPTS = (
    "encoding.js signatures.js merkle.js limits.js letters.js names.js shapes.js chance.js "
    "secrets.js rows.js claims.js state.js table.js requests.js probe.js steps games.js "
    "campaign.js gate.js answer log.js proofs proofs.js forks.js packing.js verify.js words.js "
    "yours.js form.js panel.js"
)
_SOURCES = files("cli.web") / "verifier"


def _source(name: str) -> str:
    return (_SOURCES / name).read_text(encoding="utf-8")


def _listed(folder: Traversable) -> list[Traversable]:
    found = (each for each in folder.iterdir() if each.is_dir() or each.name.endswith(".js"))
    # A game's slice.js uses the game's other files as it loads.
    return sorted(found, key=lambda each: (each.name == "slice.js", each.name))


def _code(source: Traversable, for_table: bool) -> str:
    """A script, or those in a folder. Only the table's pages check a slice."""
    if source.name in ("slices", "slice.js") and not for_table:
        return ""
    if source.is_dir():
        return "\n".join(_code(each, for_table) for each in _listed(source))
    return source.read_text(encoding="utf-8")


def _whole(for_table: bool = False) -> str:
    shared = [_code(_SOURCES / name, for_table) for name in (*_SCRIPTS.split(), "slices")]
    # Each game has a block of its own, so that none can replace another's functions.
    games = [f"{{\n{_code(game, for_table)}}}" for game in _listed(_SOURCES / "games")]
    return "\n".join(shared + games)


@cache
def script() -> str:
    """The whole verifier, fit for a <script>. It defines one global, `Fairdeal`."""
    named = "globalThis.Fairdeal = { verify, mount };"
    return f'(() => {{\n"use strict";\n{_whole()}\n{named}\n}})();\n'


def module() -> str:
    """The verifier as a module, for the table's pages."""
    return f"{_whole(for_table=True)}\n{_source('shared.js')}\nexport default SHARED;\n"


def style() -> str:
    """The rules for what `Fairdeal.mount` draws."""
    return _source("panel.css")


def page() -> str:
    """The standalone page. Its policy lets it run this one script, and reach no network."""
    code = f'{script()}Fairdeal.mount(document.getElementById("verifier"));\n'
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    html = _source("page.html").replace("$digest", digest)
    return html.replace("/* $style */", style()).replace("/* $script */", code)
