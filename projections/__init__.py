"""The read side of fairdeal: what one viewer sees, at any entry. docs/api.md describes it.

These names are public. Every other module is private.
"""

from projections.history import Entry
from projections.view import View

__all__ = ["Entry", "View"]
