from hashlib import sha256

import pytest

from ledger.log.merkle import Hashes, Prover, Tree, check_consistency, check_inclusion, leaf_hash

DATA = [b"leaf %d" % n for n in range(34)]
LEAVES = [leaf_hash(data) for data in DATA]
every_size = pytest.mark.parametrize("size", range(1, len(DATA) + 1))


def defined_root(data):
    """RFC 6962, 2.1, word for word."""
    if len(data) < 2:
        return sha256(b"\0" + data[0] if data else b"").digest()
    k = max(2**n for n in range(8) if 2**n < len(data))
    return sha256(b"\1" + defined_root(data[:k]) + defined_root(data[k:])).digest()


ROOTS = [defined_root(DATA[:size]) for size in range(len(DATA) + 1)]


def flipped(node, bit=0):
    return (int.from_bytes(node) ^ 1 << bit % 256).to_bytes(32)


def spoiled(path):
    for index, node in enumerate(path):
        yield [*path[:index], flipped(node, 37 * index), *path[index + 1 :]]
        yield [*path[:index], *path[index + 1 :]]
    yield [*path, LEAVES[0]]


def test_a_growing_tree_has_the_defined_root():
    tree = Tree()
    for size, leaf in enumerate(LEAVES):
        assert tree.root() == Prover(LEAVES).root(0, size) == ROOTS[size]
        tree.append(leaf)


@every_size
def test_inclusion_holds_only_for_its_leaf_place_and_path(size):
    prover, root = Prover(LEAVES[:size]), ROOTS[size]
    for index, leaf in enumerate(LEAVES[:size]):
        path = prover.prove_inclusion(index)
        places = [n for n in range(-1, size + 1) if check_inclusion(leaf, n, size, path, root)]
        assert places == [index]
        assert not check_inclusion(flipped(leaf), index, size, path, root)
        assert not check_inclusion(leaf, index, size, path, flipped(root))
        assert not any(check_inclusion(leaf, index, size, bad, root) for bad in spoiled(path))


@every_size
def test_consistency_holds_only_for_its_roots_and_path(size):
    prover, root = Prover(LEAVES[:size]), ROOTS[size]
    for old in range(1, size + 1):
        path = prover.prove_consistency(old)
        assert check_consistency(old, ROOTS[old], size, root, path)
        assert not check_consistency(old, flipped(ROOTS[old]), size, root, path)
        assert not check_consistency(old, ROOTS[old], size, flipped(root), path)
        assert not any(check_consistency(old, ROOTS[old], size, root, bad) for bad in spoiled(path))
    assert not check_consistency(0, ROOTS[0], size, root, [])
    assert not check_consistency(size + 1, root, size, root, [])


def test_kept_hashes_give_the_same_trees_and_proofs_at_every_size():
    leaves, hashes, tree = [leaf_hash(bytes([n])) for n in range(37)], Hashes(), Tree()
    for leaf in leaves:
        hashes.append(leaf)
    for size in range(1, len(leaves) + 1):
        tree.append(leaves[size - 1])
        kept, fresh = hashes.prover(size), Prover(leaves[:size])
        assert hashes.tree(size) == tree
        for at in range(size):
            assert kept.prove_inclusion(at) == fresh.prove_inclusion(at)
            assert kept.prove_consistency(at + 1) == fresh.prove_consistency(at + 1)
