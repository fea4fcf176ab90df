"""The table's pages: the same static files whether the table serves them or someone else does."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

from cli.web.pages import checker

TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; connect-src "
)
_CHARSET = b'<meta charset="utf-8">'


def policy(tables: str = "'self'") -> str:
    """The Content-Security-Policy of pages that may call these tables."""
    return _POLICY + tables


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _walk(each, f"{path}{each.name}/")
        elif PurePosixPath(each.name).suffix in TYPES:
            yield path + each.name, each.read_bytes()


def app_files() -> dict[str, bytes]:
    """By path. The verifier and the report's look are the very ones that other pages embed."""
    assets = files("cli.web.pages") / "assets"
    look = {f"look/{name}": (assets / name).read_bytes() for name in ("page.css", "pieces.css")}
    look["look/finding.js"] = (assets / "finding.js").read_bytes() + b"export default Finding;\n"
    own = dict(_walk(files("cli.web") / "app", ""))
    return {**own, **look, "checker.js": checker.module().encode()}


def files_to_publish() -> dict[str, bytes]:
    """Each page carries its policy, since whoever serves it may send none."""
    meta = f'<meta http-equiv="Content-Security-Policy" content="{policy("https:")}">'.encode()
    return {
        path: data.replace(_CHARSET, _CHARSET + b"\n" + meta) if path.endswith(".html") else data
        for path, data in app_files().items()
    }
