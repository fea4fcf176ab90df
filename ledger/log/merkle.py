"""RFC 6962 Merkle trees: a tree that grows, and proofs of inclusion and consistency."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec

EMPTY_ROOT = sha256().digest()


def leaf_hash(leaf: bytes) -> bytes:
    return sha256(b"\0" + leaf).digest()


def _node(left: bytes, right: bytes) -> bytes:
    return sha256(b"\1" + left + right).digest()


class Tree(msgspec.Struct):
    """The roots of the full subtrees, largest first: enough to append and to find the root."""

    size: int = 0
    peaks: list[bytes] = []

    def append(self, leaf: bytes) -> None:
        """Add a leaf, given as its hash."""
        size, peaks = self.size, self.peaks
        self.size = size + 1
        while size & 1:
            leaf = _node(peaks.pop(), leaf)
            size >>= 1
        peaks.append(leaf)

    def copy(self) -> "Tree":
        return Tree(self.size, self.peaks.copy())

    def root(self) -> bytes:
        if not self.peaks:
            return EMPTY_ROOT
        root = self.peaks[-1]
        for peak in self.peaks[-2::-1]:
            # _node, spelled out because it runs some eight times for every entry in an audit.
            root = sha256(b"\1" + peak + root).digest()
        return root


class Prover:
    """Makes proofs from all the leaf hashes of a log, hashing each subtree once."""

    def __init__(self, leaves: Sequence[bytes]) -> None:
        self._leaves = leaves
        self._size = len(leaves)
        self._roots: dict[tuple[int, int], bytes] = {}

    def root(self, start: int, stop: int) -> bytes:
        if stop - start <= 1:
            return self._leaves[start] if stop > start else EMPTY_ROOT
        if (start, stop) not in self._roots:
            middle = _split(start, stop)
            self._roots[start, stop] = _node(self.root(start, middle), self.root(middle, stop))
        return self._roots[start, stop]

    def prove_inclusion(self, index: int) -> list[bytes]:
        start, stop, path = 0, self._size, []
        while stop - start > 1:
            start, stop, sibling = self._descend(start, stop, index)
            path.append(sibling)
        return path[::-1]

    def prove_consistency(self, size: int) -> list[bytes]:
        start, stop, path = 0, self._size, []
        while stop != size:
            start, stop, sibling = self._descend(start, stop, size - 1)
            path.append(sibling)
        if start:
            path.append(self.root(start, stop))
        return path[::-1]

    def _descend(self, start: int, stop: int, index: int) -> tuple[int, int, bytes]:
        middle = _split(start, stop)
        if index < middle:
            return start, middle, self.root(middle, stop)
        return middle, stop, self.root(start, middle)


class Hashes:
    """The root of every full subtree, as Go's tlog keeps them, so that any proof is quick."""

    def __init__(self) -> None:
        self._levels = [bytearray()]

    def append(self, leaf: bytes) -> None:
        for level in self._levels:
            level += leaf
            if len(level) % 64:
                return
            leaf = sha256(b"\1" + level[-64:]).digest()
        self._levels.append(bytearray(leaf))

    def full(self, start: int, stop: int) -> bytes:
        """The root of a subtree whose size is a power of two."""
        height = (stop - start).bit_length() - 1
        at = 32 * (start >> height)
        return bytes(self._levels[height][at : at + 32])

    def tree(self, size: int) -> Tree:
        """The tree as it was at some size."""
        bits = reversed(range(size.bit_length()))
        stops = [size >> bit << bit for bit in bits if size >> bit & 1]
        return Tree(size, [*map(self.full, [0, *stops], stops)])

    def prover(self, size: int) -> Prover:
        return _KeptProver(self, size)


class _KeptProver(Prover):
    def __init__(self, hashes: Hashes, size: int) -> None:
        super().__init__(())
        self._hashes = hashes
        self._size = size

    def root(self, start: int, stop: int) -> bytes:
        if (stop - start).bit_count() == 1:
            return self._hashes.full(start, stop)
        return super().root(start, stop)


def _split(start: int, stop: int) -> int:
    return start + (1 << (stop - start - 1).bit_length() - 1)


def check_inclusion(leaf: bytes, index: int, size: int, path: Sequence[bytes], root: bytes) -> bool:
    return root_after(leaf, index, size, path, root) is not None


def root_after(
    leaf: bytes, index: int, size: int, path: Sequence[bytes], root: bytes
) -> bytes | None:
    """If the leaf is included, its path also gives the root of the tree that ended with it."""
    if not 0 <= index < size or len(leaf) != 32:
        return None
    roots = _climb(leaf, index, size - 1, path)
    return roots[0] if roots is not None and roots[1] == root else None


def check_consistency(
    old_size: int, old_root: bytes, size: int, root: bytes, path: Sequence[bytes]
) -> bool:
    if not 0 < old_size <= size:
        return False
    if old_size == size:
        return not path and old_root == root
    if old_size & (old_size - 1) == 0:
        path = [old_root, *path]
    if not path:
        return False
    index, last = old_size - 1, size - 1
    while index & 1:
        index, last = index >> 1, last >> 1
    return _climb(path[0], index, last, path[1:]) == (old_root, root)


def _climb(node: bytes, index: int, last: int, path: Sequence[bytes]) -> tuple[bytes, bytes] | None:
    """The roots of the tree that ends with `node`, and of the whole tree (RFC 9162, 2.1.4.2)."""
    prefix = whole = node
    for sibling in path:
        if last == 0 or len(sibling) != 32:
            return None
        if index & 1 or index == last:
            prefix, whole = _node(sibling, prefix), _node(sibling, whole)
            while index and not index & 1:
                index, last = index >> 1, last >> 1
        else:
            whole = _node(whole, sibling)
        index, last = index >> 1, last >> 1
    return (prefix, whole) if last == 0 else None
