"""The binary file that holds graphs and the shipped data: a JSON header, then aligned arrays.

A plain file is memory-mapped, so it opens at once whatever its size. The layout is in docs/formats.md.
"""

import json
import math
import mmap
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from wsi_explorer.errors import FileError
from wsi_explorer.files import reading, whole_bytes, writing


class InBlocks(Protocol):
    """An array too long to hold in memory."""

    @property
    def dtype(self) -> np.dtype[Any]: ...

    @property
    def shape(self) -> tuple[int, ...]: ...

    def blocks(self) -> Iterable[NDArray[Any]]: ...


Arrays = Mapping[str, NDArray[Any]]
Array = NDArray[Any] | InBlocks
Writable = Mapping[str, Array]

MAGIC = b"\x89WSI\r\n\x1a\n"
VERSION = 1
_PREFIX = len(MAGIC) + 8
_ALIGNMENT = 64


def _padding(size: int) -> int:
    return -size % _ALIGNMENT


def _blocks(array: Array) -> Iterable[NDArray[Any]]:
    return [array] if isinstance(array, np.ndarray) else array.blocks()


def write(path: Path, meta: Mapping[str, Any], arrays: Writable) -> None:
    with writing(path) as stream:
        write_to(stream, meta, arrays)


def write_to(stream: IO[bytes], meta: Mapping[str, Any], arrays: Writable) -> None:
    sizes = {name: math.prod(array.shape) * array.dtype.itemsize for name, array in arrays.items()}
    layout, size = {}, 0
    for name, array in arrays.items():
        layout[name] = {"dtype": array.dtype.str, "shape": array.shape, "offset": size}
        size += sizes[name] + _padding(sizes[name])
    header = json.dumps({"version": VERSION, "size": size, "meta": meta, "arrays": layout}).encode()
    header += b" " * _padding(_PREFIX + len(header))
    stream.write(MAGIC + len(header).to_bytes(8, "little") + header)
    for name, array in arrays.items():
        for block in _blocks(array):
            stream.write(block.ravel().view(np.uint8).data)
        stream.write(bytes(_padding(sizes[name])))


def checksum(array: Array) -> int:
    """Of an array's length and both its ends, which is quick at any size."""
    return zlib.crc32(
        b"".join(b"%d" % len(block) + block[:999].tobytes() + block[-999:].tobytes() for block in _blocks(array))
    )


def read(path: Path) -> tuple[dict[str, Any], Arrays]:
    """The header's metadata, and the arrays, which are read-only."""
    with reading(path) as stream:
        if stream.read(len(MAGIC)) != MAGIC:
            raise FileError(f"{path.name} is not a graph built by WSI Explorer. Make one with `build`.")
    with path.open("rb") as stream:
        plain = stream.read(len(MAGIC)) == MAGIC
        buffer = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) if plain else whole_bytes(path)
    start = _PREFIX + int.from_bytes(buffer[len(MAGIC) : _PREFIX], "little")
    try:
        header = json.loads(buffer[_PREFIX:start])
        if header["version"] > VERSION:
            raise FileError(f"{path.name} was made by a newer WSI Explorer. Upgrade to open it.")
        if len(buffer) != start + header["size"]:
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
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(errors="replace"), np.uint8)


def unpack_lines(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]
