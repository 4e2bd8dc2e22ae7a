"""Opening and writing files, with the system's errors turned into ours."""

import io
import lzma
import os
import re
import uuid
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import IO, AnyStr

import webencodings
from xopen import xopen

from wsi_explorer.errors import FileError, SettingsError

StrPath = str | os.PathLike[str]

DATA = Path(__file__).parent / "data"
COMPRESSED = (".gz", ".bz2", ".xz")
BLOCK = 1 << 20
MAX_LINE = 10_000_000
MAX_WHOLE = 4_000_000_000
"""For the formats that are read whole. Text corpora are streamed, and have no limit."""
MAX_RATIO, ALWAYS_UNPACKED = 100, 200_000_000

_DAMAGE: tuple[type[Exception], ...] = (OSError, EOFError, zlib.error, lzma.LZMAError)
with suppress(ImportError):  # xopen reads gzip through it where it is installed
    _DAMAGE += (import_module("isal.igzip_lib").IsalError,)


def plain_name(path: Path) -> Path:
    """The file's name without its compression suffix."""
    return Path(path.stem if path.suffix.lower() in COMPRESSED else path.name)


def file_name(stem: str, suffix: str) -> str:
    """One that any system allows."""
    return (re.sub(r"[^\w .-]+", "_", stem).strip(". -")[:80] or "senses") + suffix


@contextmanager
def reading(path: Path) -> Iterator[IO[bytes]]:
    """Open a file for its bytes, decompressed if need be."""
    try:
        with xopen(path, "rb", threads=0) as stream:
            yield stream
    except FileNotFoundError:
        raise FileError(f"There is no file at {path}. Check the name and the folder.") from None
    except IsADirectoryError:
        raise FileError(f"{path} is a folder. Give the name of a file.") from None
    except PermissionError:
        raise FileError(f"{path} cannot be opened. Check that it is a file you may read.") from None
    except _DAMAGE as error:
        raise FileError(f"{path.name} is damaged or cut off ({error}). Get a fresh copy.") from None


def byte_blocks(path: Path) -> Iterator[bytes]:
    """A file's bytes, a block at a time. A small file that unpacks to a vast one is refused early."""
    with reading(path) as stream:
        limit = _unpacked_limit(path)
        for count, block in enumerate(iter(partial(stream.read, BLOCK), b"")):
            if count * BLOCK > limit:
                raise _unpacks_too_far(path)
            yield block


def _unpacked_limit(path: Path) -> int:
    return max(ALWAYS_UNPACKED, MAX_RATIO * path.stat().st_size)


def _unpacks_too_far(path: Path) -> FileError:
    return FileError(f"{path.name} unpacks to over {MAX_RATIO} times its size. If that is right, unpack it first.")


@contextmanager
def _unzipping(path: Path) -> Iterator[IO[bytes]]:
    """Open a workbook for a library to read, if what it unpacks to is within the limit."""
    stream = io.BytesIO(whole_bytes(path))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) > _unpacked_limit(path):
            raise _unpacks_too_far(path)
        yield stream
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError, EOFError, OSError):
        raise FileError(f"{path.name} is not an Excel workbook, or is damaged. Save it again, or as CSV.") from None


def whole_bytes(path: Path) -> bytes:
    return b"".join(_within_memory(path, byte_blocks(path)))


def whole_text(path: Path, encoding: str = "utf-8") -> str:
    return "".join(_within_memory(path, text_blocks(path, encoding)))


def _within_memory(path: Path, blocks: Iterator[AnyStr]) -> Iterator[AnyStr]:
    size = 0
    for block in blocks:
        if max(size := size + len(block), path.stat().st_size) > MAX_WHOLE:
            raise FileError(f"{path.name} is over {MAX_WHOLE // 10**9} GB, the most for this format. Split it.")
        yield block


def text_blocks(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """A file's text, a block at a time. A byte-order mark overrides `encoding`."""
    if webencodings.lookup(encoding) is None:
        raise SettingsError(f"“{encoding}” is not a known encoding. Try utf-8 or windows-1252.")
    try:
        for block in webencodings.iter_decode(byte_blocks(path), encoding, "strict")[0]:
            if "\0" in block:
                raise UnicodeError
            yield block
    except UnicodeError:
        raise FileError(
            f"{path.name} is not {encoding.upper()} text. Save it as UTF-8 (“CSV UTF-8” in Excel), "
            "or give its encoding, such as windows-1252."
        ) from None


def lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """A file's lines, each with its line break."""
    rest = ""
    for block in text_blocks(path, encoding):
        *whole, rest = io.StringIO(rest + block, newline="").readlines() or [""]
        if len(rest) > MAX_LINE:
            raise FileError(f"{path.name} has a line of over {MAX_LINE:,} characters. Break it into lines.")
        yield from whole
    if rest:
        yield rest


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all, compressed if its name says so."""
    draft = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        with xopen(draft, "wb", compresslevel=9, threads=0) as stream:
            yield stream
        draft.replace(path)
    except OSError as error:
        raise FileError(f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        if draft.exists():
            draft.unlink()


def sheet_rows(path: Path, limit: int | None = None) -> Iterable[Sequence[str]]:
    """The cells of a workbook's first sheet that has any, as text."""
    import openpyxl

    with _unzipping(path) as stream:
        for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
            if rows := [
                [_cell_text(value) for value in row] for row in islice(sheet.iter_rows(values_only=True), limit)
            ]:
                return rows
    return []


def _cell_text(value: object) -> str:
    """A spreadsheet turns the word "true" into a truth value, and "1984" into a number."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def unquoted(cell: str) -> str:
    """Tab-separated files hold bare quotation marks as text, so only a spreadsheet's well-formed quoting is undone."""
    quoted = re.fullmatch(r'"((?:[^"]|"")+)"', cell)
    return quoted[1].replace('""', '"') if quoted else cell
