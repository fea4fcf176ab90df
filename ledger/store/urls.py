"""Database URLs, and keeping their passwords out of messages."""

import re

from ledger.store.files import StrPath

# Greedy, since an unencoded password may hold anything. Path() leaves one slash of the two.
_IN_USER = re.compile(r"(\w\w:/+[^\s:/@]*:).*@", re.DOTALL)
_IN_PARAMETER = re.compile(r"(password\s*=\s*)(?:'[^']*'|\S+)", re.IGNORECASE)


def is_url(location: StrPath) -> bool:
    return isinstance(location, str) and location.lower().startswith(
        ("postgresql://", "postgres://")
    )


def hide_passwords(text: str) -> str:
    """For a message that may repeat what was typed."""
    return _IN_USER.sub(r"\1***@", _IN_PARAMETER.sub(r"\1***", text))
