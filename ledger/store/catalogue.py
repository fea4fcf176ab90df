"""The campaigns that a database holds."""

from contextlib import closing
from pathlib import Path
from typing import Any

from ledger.errors import Unreadable
from ledger.store.files import StrPath
from ledger.store.locations import connect, is_database, is_url
from ledger.store.stored import StoredLog

CREATED = "created"  # A note of the token with which a campaign was created.


def list_campaigns(location: StrPath) -> list[dict[str, Any]]:
    """The `campaign` id, `title`, `rules` and number of `entries` of each in a database."""
    if not is_database(location):
        raise Unreadable(
            "not-a-database", "An export holds one campaign. `fairdeal verify` names it."
        )
    with closing(connect(location)) as database:
        logs = [StoredLog(database, campaign) for campaign in database.campaigns()]
    return [
        {"campaign": o.id, "title": o.created.title, "rules": o.created.rules, "entries": size}
        for o, size in ((log.origin, log.size) for log in logs)
    ]


def created_with(location: StrPath, note: bytes) -> str | None:
    if not (is_url(location) or Path(location).is_file()) or not is_database(location):
        return None
    with closing(connect(location)) as database:
        for campaign in database.campaigns():
            if StoredLog(database, campaign).last_note(CREATED) == (0, note):
                return campaign
    return None
