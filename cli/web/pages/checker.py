"""The verifier that runs in a browser, as text to put into a page.

Its sources are in `verifier/`. They follow docs/format.md and share no code with `ledger`, so a
mistake in one verifier is unlikely to be in the other.
"""

import base64
import hashlib
from importlib.resources import files

# Each may use, while it loads, only what those before it define.
_SCRIPTS = (
    "encoding signatures merkle shapes chance secrets seats kept log proofs verify words panel"
)


def _source(name: str) -> str:
    return (files("cli.web") / "verifier" / name).read_text(encoding="utf-8")


def script() -> str:
    """The whole verifier, fit for a <script>. It defines one global, `Fairdeal`."""
    parts = "\n".join(_source(f"{name}.js") for name in _SCRIPTS.split())
    return (
        f'(() => {{\n"use strict";\n{parts}\nglobalThis.Fairdeal = {{ verify, mount }};\n}})();\n'
    )


def style() -> str:
    """The rules for what `Fairdeal.mount` draws."""
    return _source("panel.css")


def page() -> str:
    """The standalone page. Its policy lets it run this one script, and reach no network."""
    code = f'{script()}Fairdeal.mount(document.getElementById("verifier"));\n'
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    html = _source("page.html").replace("$digest", digest)
    return html.replace("/* $style */", style()).replace("/* $script */", code)
