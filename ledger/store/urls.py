"""URLs, and keeping their passwords out of messages and files."""

import re

from ledger.errors import Unreadable
from ledger.store.files import StrPath

# Greedy, since an unencoded password may hold anything. Path() leaves one slash of the two.
_IN_USER = re.compile(r"(\w\w:/+[^\s:/@]*:).*@", re.DOTALL)
# A name before the host, or a password whose bare / or # makes its start look like a port.
_LOGIN = re.compile(r"[^/]*//(?:[^/?#]*|[^/]*:.*)@", re.DOTALL)
_IN_PARAMETER = re.compile(r"(password\s*=\s*)(?:'[^']*'|\S+)", re.IGNORECASE)


def is_url(location: StrPath) -> bool:
    return isinstance(location, str) and location.lower().startswith(
        ("postgresql://", "postgres://")
    )


def hide_passwords(text: str) -> str:
    """For a message that may repeat what was typed."""
    return _IN_USER.sub(r"\1***@", _IN_PARAMETER.sub(r"\1***", text))


def refuse_login(url: str) -> None:
    """A server's URL is stored, and shown to others."""
    if _LOGIN.match(url):
        raise Unreadable(
            "bad-url",
            "That URL has a name or a password in it, and fairdeal sends and keeps neither. Give "
            "it without the part up to the @.",
        )
