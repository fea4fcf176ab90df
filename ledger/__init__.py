"""The write side of fairdeal, and its verifier. docs/api.md describes what is exported here.

These names and those in `ledger.moves` are public. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ledger.api import Ledger, prove
    from ledger.audit.cuts import KeptCut
    from ledger.audit.verdict import Problem, Verdict
    from ledger.audit.verify import verify
    from ledger.errors import FairdealError, Refused, Unreadable, Unverified
    from ledger.log.keys import Key
    from ledger.play.transaction import Played
    from ledger.remote.importing import Imported, import_log
    from ledger.remote.online import Synced, sync
    from ledger.rules.moves.base import Move
    from ledger.store.catalogue import list_campaigns
    from ledger.store.keyfiles import create_key, load_key

# Imported on first use, so that a command at the table does not wait for the verifier to load.
_HOMES = {
    "Ledger": "api",
    "Played": "play.transaction",
    "KeptCut": "audit.cuts",
    "Problem": "audit.verdict",
    "Verdict": "audit.verdict",
    "prove": "api",
    "verify": "audit.verify",
    "FairdealError": "errors",
    "Refused": "errors",
    "Unreadable": "errors",
    "Unverified": "errors",
    "create_key": "store.keyfiles",
    "load_key": "store.keyfiles",
    "Key": "log.keys",
    "Move": "rules.moves.base",
    "list_campaigns": "store.catalogue",
    "Imported": "remote.importing",
    "import_log": "remote.importing",
    "Synced": "remote.online",
    "sync": "remote.online",
}
__all__ = [
    "FairdealError",
    "Imported",
    "KeptCut",
    "Key",
    "Ledger",
    "Move",
    "Played",
    "Problem",
    "Refused",
    "Synced",
    "Unreadable",
    "Unverified",
    "Verdict",
    "create_key",
    "import_log",
    "list_campaigns",
    "load_key",
    "prove",
    "sync",
    "verify",
]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'ledger' has no attribute {name!r}")
        return getattr(import_module(f"ledger.{_HOMES[name]}"), name)
