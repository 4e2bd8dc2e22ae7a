"""Opening and writing files, with the system's errors turned into ours."""

import lzma
import os
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

import webencodings
from xopen import xopen

from wsi_explorer.errors import FileError, SettingsError

StrPath = str | os.PathLike[str]

DATA = Path(__file__).parent / "data"
COMPRESSED = (".gz", ".bz2", ".xz")
BLOCK = 1 << 20


def plain_name(path: Path) -> Path:
    """The file's name without its compression suffix."""
    return Path(path.stem if path.suffix.lower() in COMPRESSED else path.name)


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
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise FileError(f"{path.name} is damaged or cut off ({error}). Get a fresh copy.") from None


def text_blocks(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """A file's text, a block at a time. A byte-order mark overrides `encoding`."""
    if webencodings.lookup(encoding) is None:
        raise SettingsError(f"“{encoding}” is not a known encoding. Try utf-8 or windows-1252.")
    with reading(path) as stream:
        try:
            blocks, _ = webencodings.iter_decode(iter(partial(stream.read, BLOCK), b""), encoding, "strict")
            for block in blocks:
                if "\0" in block:
                    raise UnicodeError
                yield block
        except UnicodeError:
            raise FileError(
                f"{path.name} is not {encoding.upper()} text. Save it as UTF-8 (“CSV UTF-8” in Excel), "
                "or name its encoding, as in --encoding windows-1252."
            ) from None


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
