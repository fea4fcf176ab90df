"""Reading text as people's programs save it, and writing files whole or not at all."""

import io
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO

from ledger import limits
from ledger.errors import Unreadable
from ledger.store.writes import note_written

SQLITE_MAGIC = b"SQLite format 3\0"
StrPath = str | os.PathLike[str]
_BYTEWISE = ("utf_8", "cp1252")
_DRAFT_END = re.compile(r"[0-9a-f]{12}\.tmp(-journal)?")
_ABANDONED_SECONDS = 3600
# A line, after any blanks. The last two are UTF-8's no-break space and byte order mark.
_LINE = re.compile("(?:[ \t\n\ufeff\xa0\x1a]++|\xc2\xa0|\xef\xbb\xbf)*+([^\n]*)")


@contextmanager
def os_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except FileNotFoundError:
        raise Unreadable(
            "not-found", f"Cannot {doing}: no such file or folder. Check the path."
        ) from None
    except OSError as error:
        raise Unreadable(
            "file-error",
            f"Cannot {doing}: {error.strerror or error}. Check the path, its permissions and the "
            "free space, then try again.",
        ) from None


def open_input(path: StrPath) -> io.BufferedReader:
    with os_errors(f"read {path}"):
        return open(path, "rb")


def text_encoding(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252. Bytes that fit none are damaged UTF-8."""
    zero = data.find(0, 0, 32)
    if zero < 0:  # `verify` asks for each line with an accent, and the library is slow.
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf_8"
    from charset_normalizer import from_bytes

    # Left to judge by looks, the library takes "Zoë\n" for Chinese in UTF-16, and UTF-8 with many
    # symbols for Windows-1252. So it gets no sample to judge, and takes the first encoding that
    # fits. Nearly anything fits UTF-16 without a byte order mark, so that takes an early zero byte.
    unmarked = _BYTEWISE if zero < 0 else ["utf_16_le" if zero % 2 else "utf_16_be"]
    match = from_bytes(
        data,
        cp_isolation=["utf_16", "utf_32", *unmarked],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,  # A page saved anew still declares its old encoding.
    ).best()
    return match.encoding if match else "utf_8"


def read_lines(stream: io.BufferedReader) -> Iterator[bytes]:
    """The lines of an export that are not blank, in UTF-8. An overlong one comes cut short."""
    encoding = text_encoding(stream.peek(32)[:32])
    # The first accent may come megabytes later, and a damaged byte must spoil only its own line.
    # So each line is decoded alone; Latin-1 hands its bytes over unchanged.
    by_line = encoding in _BYTEWISE
    with (
        os_errors("read the file"),
        io.TextIOWrapper(stream, "latin-1" if by_line else encoding, "replace") as text,
    ):
        while block := text.read(2**16):
            for line in _LINE.findall(block + text.readline(limits.LINE_BYTES + 2)):
                if by_line and not line.isascii():
                    data = line.encode("latin-1")
                    line = data.decode(text_encoding(data), "replace")
                if line := line.strip(" \t\ufeff\xa0\x1a"):
                    yield line.encode()


def starts_as_ledger(page: bytes) -> bool:
    """Whether a file's first 4 KiB are a ledger's, even if its header is wiped or garbled."""
    schema = b"\0" in page and b"CREATE TABLE stored_events" in page
    return page.startswith((SQLITE_MAGIC, bytes(len(SQLITE_MAGIC)))) or schema


def make_folder(folder: Path, *, private: bool = False) -> None:
    if re.search(r"\w\w:/.*@", folder.as_posix()):  # Its name would keep a password on the disk.
        raise Unreadable("bad-url", "That is a URL, where the name of a file or folder belongs.")
    with os_errors(f"make the folder {folder}"):
        folder.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)


def _check_replaceable(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(4096)
        if starts_as_ledger(start) or b"PRIVATE KEY-----" in start:
            raise Unreadable(
                "would-overwrite", f"{path} is a ledger or a key, and stays. Choose another name."
            )


def exists(path: StrPath) -> Unreadable:
    return Unreadable("would-overwrite", f"{path} already exists, and stays. Choose another name.")


@contextmanager
def staged(
    path: StrPath, *, replace: bool, private: bool = False, over_key: bool = False
) -> Iterator[Path]:
    """A new, empty file that takes the place of `path` if all goes well."""
    target = Path(os.path.realpath(path))
    with os_errors(f"write {path}"):
        if replace and not over_key:
            _check_replaceable(target)
        elif not replace and target.exists():
            raise exists(path)
        draft = target.with_name(f"{_draft_prefix(target)}{os.urandom(6).hex()}.tmp")
        try:
            draft.touch(0o600 if private else 0o666, exist_ok=False)
            yield draft
            if replace:
                os.replace(draft, target)
            else:
                _link(draft, target)
            # A name that is taken for good leaves other drafts no future. One that is not may
            # have another writer at work.
            _sweep(target, _ABANDONED_SECONDS if replace else None)
            _sync_folder(target.parent)
        except Unreadable:
            if not replace and target.exists():
                raise exists(path) from None  # Another writer won, and swept this draft away.
            raise
        finally:
            with suppress(OSError):
                draft.unlink()


def _draft_prefix(target: Path) -> str:
    # Cut to fit any file system, with a digest so that long names do not share their drafts.
    name = os.fsencode(target.name)
    return f".{target.name}." if len(name) < 200 else f".{sha256(name).hexdigest()}."


def _sweep(target: Path, age: float | None) -> None:
    """Remove the drafts of this file that killed commands left behind."""
    prefix = _draft_prefix(target)
    with suppress(OSError):
        for name in os.listdir(target.parent):
            if name.startswith(prefix) and _DRAFT_END.fullmatch(name, len(prefix)):
                left = target.with_name(name)
                with suppress(OSError):
                    if age is None or time.time() - left.stat().st_mtime > age:
                        left.unlink()


def _link(draft: Path, target: Path) -> None:
    try:
        try:
            os.link(draft, target)
        except FileExistsError:
            raise
        except OSError:
            # FAT and some shares have no hard links. Claiming the name first is nearly as good.
            target.touch(exist_ok=False)
            os.replace(draft, target)
    except FileExistsError:
        raise exists(target) from None


def _sync(handle: int) -> None:
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # A share may not know this call.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and has no need to.
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def write_file(
    path: StrPath,
    chunks: Iterable[bytes],
    *,
    replace: bool = True,
    private: bool = False,
    over_key: bool = False,
) -> None:
    """Write atomically, and never over a ledger or a key, unless that is meant."""
    if replace and os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe must be written to, not replaced.
        with os_errors(f"write {path}"), open(path, "wb") as device:
            device.writelines(chunks)
        return
    with (
        staged(path, replace=replace, private=private, over_key=over_key) as draft,
        draft.open("wb") as file,
    ):
        file.writelines(chunks)
        file.flush()
        _sync(file.fileno())
    if replace:
        note_written(f"{path} is written.")


def scratch_file() -> IO[bytes]:
    from tempfile import SpooledTemporaryFile

    return SpooledTemporaryFile(max_size=2**20, buffering=2**16)
