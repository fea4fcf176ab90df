"""Reading text as people's programs save it, and writing files whole or not at all."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ledger import limits
from ledger.errors import Unreadable

SQLITE_MAGIC = b"SQLite format 3\0"
StrPath = str | os.PathLike[str]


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


def encoding_of(start: bytes) -> str:
    """UTF-16 or UTF-32 by the byte order mark or the zero bytes; otherwise UTF-8."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = start[:256:2].count(0), start[1:256:2].count(0)
    if 4 * max(even, odd) > len(start[:256]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def read_lines(stream: io.BufferedReader) -> Iterator[bytes]:
    """The lines of an export that are not blank, in UTF-8. An overlong one comes cut short."""
    encoding = encoding_of(stream.peek(256))
    errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
    with os_errors("read the file"), io.TextIOWrapper(stream, encoding, errors) as text:
        while line := text.readline(limits.LINE_BYTES + 2):
            if line := line.strip(" \t\n\ufeff\xa0\x1a"):
                try:
                    yield line.encode()
                except UnicodeEncodeError:
                    yield line.encode(errors=errors).decode("cp1252", "replace").encode()


def _check_replaceable(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(4096)
        if start.startswith(SQLITE_MAGIC) or b"PRIVATE KEY-----" in start:
            raise Unreadable(
                "would-overwrite", f"{path} is a ledger or a key, and stays. Choose another name."
            )


def exists(path: StrPath) -> Unreadable:
    return Unreadable("would-overwrite", f"{path} already exists, and stays. Choose another name.")


@contextmanager
def staged(path: StrPath, *, replace: bool, private: bool = False) -> Iterator[Path]:
    """A new, empty file that takes the place of `path` if all goes well."""
    target = Path(os.path.realpath(path))
    with os_errors(f"write {path}"):
        if replace:
            _check_replaceable(target)
        elif target.exists():
            raise exists(path)
        draft = target.with_name(f".{target.name[:100]}.{os.urandom(6).hex()}.tmp")
        try:
            draft.touch(0o600 if private else 0o666, exist_ok=False)
            yield draft
            if replace:
                os.replace(draft, target)
            else:
                _link(draft, target)
            _sync_folder(target.parent)
        finally:
            with suppress(OSError):
                draft.unlink()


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


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and has no need to.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def write_file(
    path: StrPath, chunks: Iterable[bytes], *, replace: bool = True, private: bool = False
) -> None:
    """Write atomically, and never over a ledger or a key."""
    if replace and os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe must be written to, not replaced.
        with os_errors(f"write {path}"), open(path, "wb") as device:
            device.writelines(chunks)
        return
    with staged(path, replace=replace, private=private) as draft, draft.open("wb") as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def scratch_file() -> IO[bytes]:
    from tempfile import SpooledTemporaryFile

    return SpooledTemporaryFile(max_size=2**20, buffering=2**16)
