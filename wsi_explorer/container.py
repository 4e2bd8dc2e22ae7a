"""The binary file that holds graphs and the shipped data: a JSON header, then aligned arrays.

A plain file is memory-mapped, so it opens at once whatever its size. The layout is in docs/formats.md.
"""

import json
import mmap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsi_explorer.errors import FileError
from wsi_explorer.files import COMPRESSED, reading, writing

Arrays = Mapping[str, NDArray[Any]]

MAGIC = b"\x89WSI\r\n\x1a\n"
VERSION = 1
_PREFIX = len(MAGIC) + 8
_ALIGNMENT = 64


def _padding(size: int) -> int:
    return -size % _ALIGNMENT


def write(path: Path, meta: Mapping[str, Any], arrays: Arrays) -> None:
    layout, size = {}, 0
    for name, array in arrays.items():
        layout[name] = {"dtype": array.dtype.str, "shape": array.shape, "offset": size}
        size += array.nbytes + _padding(array.nbytes)
    header = json.dumps({"version": VERSION, "size": size, "meta": meta, "arrays": layout}).encode()
    header += b" " * _padding(_PREFIX + len(header))
    with writing(path) as stream:
        stream.write(MAGIC + len(header).to_bytes(8, "little") + header)
        for array in arrays.values():
            stream.write(array.ravel().view(np.uint8).data)
            stream.write(bytes(_padding(array.nbytes)))


def is_container(path: Path) -> bool:
    with reading(path) as stream:
        return stream.read(len(MAGIC)) == MAGIC


def read(path: Path) -> tuple[dict[str, Any], Arrays]:
    """The header's metadata, and the arrays, which are read-only."""
    with reading(path) as stream:
        if stream.peek(len(MAGIC))[: len(MAGIC)] != MAGIC:  # type: ignore[attr-defined]
            raise FileError(f"{path.name} is not a graph built by WSI Explorer. Make one with `build`.")
        buffer: bytes | mmap.mmap = (
            stream.read()
            if path.suffix.lower() in COMPRESSED
            else mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        )
    start = _PREFIX + int.from_bytes(buffer[len(MAGIC) : _PREFIX], "little")
    try:
        header = json.loads(buffer[_PREFIX:start])
        if header["version"] > VERSION:
            raise FileError(f"{path.name} was made by a newer WSI Explorer. Upgrade to open it.")
        if len(buffer) < start + header["size"]:
            raise EOFError
        return header["meta"], {
            name: np.frombuffer(buffer, entry["dtype"], int(np.prod(entry["shape"])), start + entry["offset"]).reshape(
                entry["shape"]
            )
            for name, entry in header["arrays"].items()
        }
    except (EOFError, ValueError, KeyError, TypeError):
        raise FileError(f"{path.name} is cut off or damaged. Copy or build it again.") from None


def pack_lines(lines: Iterable[str]) -> NDArray[np.uint8]:
    """Short texts that hold no line break, as an array."""
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(), np.uint8)


def unpack_lines(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]
