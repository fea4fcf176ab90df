"""Saving the sound start of a damaged ledger or export as a new ledger."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from ledger.audit.intake import new_draft, read_origin, take_in
from ledger.campaign.history import Progress, checkpoint_line
from ledger.errors import Unreadable, Unverified
from ledger.log.heads import Head, sign_checkpoint
from ledger.log.keys import Key
from ledger.store.files import StrPath, exists, os_errors, read_lines
from ledger.store.locations import choose_campaign, connect_server, is_database, is_url, new_home
from ledger.store.packing import open_unpacked
from ledger.store.salvage import Wreck, open_wreck
from ledger.store.stored import RESTORED, missing, save, stored_lines

# The verifier's own words for these would send the reader to `recover`, or for a fresh export.
_CAUSES = {
    "ends-early": "The source breaks off here, without a checkpoint. More may have followed.",
    "bad-checkpoint": "The checkpoint is damaged. More entries may have followed.",
    "wrong-checkpoint": "The checkpoint is not that of these entries. More may have followed.",
}


class Recovered(NamedTuple):
    campaign: str
    head: Head
    stopped: Unverified | None


def takes_host_key(code: str, cause: str) -> Unreadable:
    return Unreadable(
        code,
        f"{cause}, and only the host can sign a checkpoint for what is saved. Point --key at the "
        "host's key. A player makes a new copy from a fresh export, with `fairdeal import`.",
    )


def recover(
    source: StrPath,
    out: StrPath,
    key: Key,
    campaign: str | None = None,
    progress: Progress | None = None,
) -> Recovered:
    """The new ledger counts as restored, since lost entries may have used its lanes."""
    if is_url(out):
        raise Unreadable("usage", "Recover into a file. `fairdeal import` can move it from there.")
    if Path(out).exists():
        raise exists(out)
    with _readable_lines(source, campaign) as lines:
        try:
            origin = read_origin(lines)
        except Unverified:
            raise Unverified(
                "nothing-to-recover",
                "The first entry is lost or damaged, and all others rest on it. Restore a backup, "
                "or `fairdeal import` a player's export.",
                0,
            ) from None
        if key.public != origin.host:
            raise takes_host_key("wrong-key", "This key is not the host's")
        with closing(new_draft(origin)) as draft:
            draft.keeps_snapshots = True
            stopped = None
            try:
                # Without workers, so that the draft never holds an entry that fails later.
                take_in(draft, lines, lambda admitted: None, 0, progress)
            except Unverified as fault:
                stopped = Unverified(fault.code, _CAUSES.get(fault.code, fault.message), draft.size)
            head = draft.campaign.head
            draft.checkpoint = sign_checkpoint(key, origin.id, head)
            with new_home(out) as database:
                save(database, draft, key, [(RESTORED, draft.size, b"")])
    return Recovered(origin.id, head, stopped)


@contextmanager
def _readable_lines(source: StrPath, campaign: str | None) -> Iterator[Iterator[bytes]]:
    if is_url(source):
        with closing(connect_server(str(source))) as database:
            yield stored_lines(database, choose_campaign(database, campaign, database.beginnings()))
        return
    is_file = is_database(source) or Path(source).is_file()
    if is_file:
        with os_errors(f"read {source}"), open_wreck(Path(source)) as wreck:
            if wreck.is_sqlite or wreck.entries:
                yield _salvaged_lines(wreck)
                return
    with open_unpacked(source) as file:
        yield read_lines(file)


def _salvaged_lines(wreck: Wreck) -> Iterator[bytes]:
    size = 0
    while size in wreck.entries:
        yield wreck.entry(size)
        size += 1
    signed = wreck.checkpoint.originator_version if wreck.checkpoint else 0
    if not size or size < max(len(wreck.entries), signed):
        raise missing(size)
    if wreck.checkpoint and signed == size and not wreck.cut_short:
        yield checkpoint_line(wreck.checkpoint.state.decode(errors="replace"))
