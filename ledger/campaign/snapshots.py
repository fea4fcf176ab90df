"""Snapshots of the public state. They only save time, so a doubtful one is ignored."""

import msgspec

from ledger.campaign.aggregate import Campaign, Origin
from ledger.log.keys import Key, is_signed
from ledger.log.merkle import Tree

INTERVAL = 128
SCHEMA = 1  # Goes up whenever a state gains, loses or reinterprets a field.
_SIGNATURE = 88


def _domain(campaign: str) -> bytes:
    return f"fairdeal/1 snapshot {SCHEMA} {campaign}\n".encode()


def take(campaign: Campaign) -> bytes:
    return msgspec.msgpack.encode((campaign.tree, campaign.state))


def sign(key: Key, campaign: str, data: bytes) -> bytes:
    return key.sign(_domain(campaign) + data).encode() + data


def restore(origin: Origin, signed: bytes, signers: set[str]) -> Campaign | None:
    signature, data = signed[:_SIGNATURE].decode("latin-1"), signed[_SIGNATURE:]
    if not any(is_signed(signer, _domain(origin.id) + data, signature) for signer in signers):
        return None
    try:
        return thaw(origin, data)
    except msgspec.DecodeError:
        return None


def thaw(origin: Origin, data: bytes) -> Campaign:
    tree, state = msgspec.msgpack.decode(data, type=tuple[Tree, origin.ruleset.state])  # type: ignore[name-defined]
    return Campaign(origin, state, tree)
