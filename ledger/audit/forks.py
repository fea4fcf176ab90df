"""Fork files: two heads signed by the host that no one log can have, in a form anyone can check."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from ledger.audit.intake import read_checkpoint
from ledger.audit.verdict import Problem, Verdict
from ledger.campaign.aggregate import Origin
from ledger.campaign.history import Log
from ledger.errors import Unverified
from ledger.log.canonical import Record, b64, canonical, encode, parse, unb64
from ledger.log.heads import Head, open_checkpoint
from ledger.log.keys import fingerprint
from ledger.log.merkle import Prover, check_consistency, leaf_hash


class Fork(Record):
    """`root` is the longer log's root at the shorter one's size, and `path` proves it."""

    fork: int
    first: dict[str, Any]
    checkpoints: tuple[str, str]
    root: str
    path: list[str]


def prove_fork(log: Log, other: Iterator[bytes]) -> bytes | None:
    """A fork file from our log and the lines of another export; None if they prove no fork."""
    origin, leaves, checkpoint = log.origin, [], None
    try:
        for line in other:
            if (checkpoint := read_checkpoint(line)) is not None:
                break
            leaves.append(leaf_hash(canonical(parse(line))))
        theirs = open_checkpoint(checkpoint or "", origin.id, origin.host)
    except Unverified:
        return None
    assert checkpoint is not None
    if 0 < theirs.size <= log.size:
        fork = _fork(origin, theirs.size, (checkpoint, log.checkpoint), _leaves(log))
    elif len(leaves) == theirs.size > 0:
        fork = _fork(origin, log.size, (log.checkpoint, checkpoint), leaves)
    else:
        return None
    proven = check_fork(msgspec.to_builtins(fork)).problems[0].code == "forked"
    return encode(fork) + b"\n" if proven else None


def _leaves(log: Log) -> Iterable[bytes]:
    return map(leaf_hash, log.raws(0, log.size))


def _fork(origin: Origin, size: int, checkpoints: tuple[str, str], longer: Iterable[bytes]) -> Fork:
    prover = Prover(list(longer))
    path = [b64(node) for node in prover.prove_consistency(size)]
    return Fork(1, parse(origin.raw), checkpoints, b64(prover.root(0, size)), path)


def check_fork(document: dict[str, Any]) -> Verdict:
    """A fork file never passes: it shows either a dishonest host, or nothing."""
    try:
        fork = msgspec.convert(document, Fork)
        origin = Origin(canonical(fork.first))
        short, long = (open_checkpoint(note, origin.id, origin.host) for note in fork.checkpoints)
        path, root = [unb64(node, 32) for node in fork.path], unb64(fork.root, 32)
        extends = check_consistency(short.size, root, long.size, unb64(long.root), path)
    except (msgspec.ValidationError, Unverified):
        return _no_fork()
    if fork.fork != 1 or not extends or fork.root == short.root:
        return _no_fork()
    message = (
        f"The host signed two histories that differ within their first {short.size:,} entries. "
        "An honest host, with one ledger, never does."
    )
    return Verdict(
        kind="fork",
        campaign=origin.id,
        title=origin.created.title,
        host=fingerprint(origin.host),
        problems=[Problem(short.size - 1, "forked", message)],
        shown=[_signed(short), _signed(long)],
    )


def _signed(head: Head) -> str:
    return f"The host signed the head {head.receipt}."


def _no_fork() -> Verdict:
    message = "This file claims that the host signed two histories, but does not show it."
    return Verdict(kind="fork", problems=[Problem(None, "bad-fork", message)])
