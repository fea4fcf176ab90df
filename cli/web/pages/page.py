"""What every page shares: one file, with its styles, scripts and data inside it."""

import base64
import hashlib
import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from cli.terminal import screen
from cli.web.pages import checker, pieces
from ledger.campaign.history import Log
from ledger.store.packing import pack_text

_PLAIN = 2**20  # Letters. Shorter data is left as it is, so that release 1.0.0 can read it too.


def render(
    template: str,
    *,
    checked: Markup,
    styles: Sequence[str] = (),
    scripts: Sequence[str] = (),
    connects: bool = False,
    **values: Any,
) -> str:
    """`checked` is the embedded export or proof that the page runs the verifier on."""
    own = [*map(_asset, ("carried.js", *scripts))]
    verifier = [checker.script(), _asset("check.js")]
    policy = [
        "default-src 'none'",
        f"script-src {' '.join(map(_hash_source, own + verifier))}",
        "style-src 'unsafe-inline'",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
        *["connect-src 'self'"] * connects,
    ]
    sheets = [checker.style(), *map(_asset, ("page.css", "pieces.css", *styles))]
    return (
        _templates()
        .get_template(template)
        .render(
            policy=Markup("; ".join(policy)),
            style=Markup("\n".join(sheets)),
            scripts=map(Markup, own),
            verifier=map(Markup, verifier),
            checked=checked,
            **values,
        )
    )


def render_plain(template: str, **values: Any) -> str:
    """A page that carries no log, and so no verifier."""
    return _templates().get_template(template).render(**values)


def render_letter(words: dict[str, Any]) -> str:
    """It carries no log, since that would show who was at work."""
    return render_plain("letter.html", style=Markup(_asset("page.css")), **words)


def export_of(log: Log) -> Markup:
    """Of a view's own log, since its ledger may have grown in the meantime."""
    text = b"".join(raw + b"\n" for raw in log.lines()).decode()
    return embedded(_packed(text) or text)


def compact(data: dict[str, Any]) -> Markup:
    text = embedded(data)
    return embedded(packed) if (packed := _packed(text)) else text


def _packed(text: str) -> str | None:
    return pack_text(text) if len(text) > _PLAIN else None


def embedded(value: object) -> Markup:
    """JSON that cannot end the script element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))


def visible(value: Any) -> Any:
    """Spells out control characters and the marks that reorder text, as the terminal does."""
    if isinstance(value, str):
        return value if isinstance(value, Markup) else screen.safe(value)
    if isinstance(value, list | tuple):
        return [visible(item) for item in value]
    if isinstance(value, dict):
        return {key: visible(item) for key, item in value.items()}
    return value


@cache
def _asset(name: str) -> str:
    return (files("cli.web.pages") / "assets" / name).read_text(encoding="utf-8")


def _hash_source(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("cli.web.pages"),
        autoescape=True,
        finalize=visible,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(faces=pieces.FACES, dice=pieces.DICE)
    return environment
