"""A table of results, committed ahead, of which one row can be opened without the others.

Its rows are numbered from -128 to 127. Each is a leaf of a Merkle tree, with a salt of its own.
"""

from collections.abc import Callable
from contextlib import suppress

from ledger.errors import Unverified
from ledger.log.canonical import b64, encode, tagged, unb64
from ledger.log.merkle import Prover, check_inclusion, leaf_hash

ROWS = range(-128, 128)
_OPENED_BYTES = 9 * 32  # A salt, and the eight hashes of its path.


def _leaf(row: int, result: object, salt: str) -> bytes:
    return leaf_hash(encode((row, result, salt)))


class ResultTable:
    def __init__(self, secret: str, result: Callable[[int], str]) -> None:
        self._salts = [tagged("row", secret, row) for row in ROWS]
        self._tree = Prover([*map(_leaf, ROWS, map(result, ROWS), self._salts)])

    @property
    def root(self) -> str:
        return b64(self._tree.root(0, len(ROWS)))

    def open(self, row: int) -> str:
        """The row's salt and path; nothing for a row that the table lacks."""
        if row not in ROWS:
            return ""
        index = ROWS.index(row)
        return b64(unb64(self._salts[index]) + b"".join(self._tree.prove_inclusion(index)))


def row_holds(root: str, row: int, result: object, opened: object) -> bool:
    """Whether that is what `open` gives for a table with this root, and this result in that row."""
    if row not in ROWS or not isinstance(opened, str):
        return opened == ""
    with suppress(Unverified):
        data = unb64(opened, _OPENED_BYTES)
        salt, *path = (data[at : at + 32] for at in range(0, _OPENED_BYTES, 32))
        leaf = _leaf(row, result, b64(salt))
        return check_inclusion(leaf, ROWS.index(row), len(ROWS), path, unb64(root, 32))
    return False
