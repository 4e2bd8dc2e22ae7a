"""Receiving a visitor's files a piece at a time, and making a graph of them."""

import base64
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from wsi_explorer.api.building import build
from wsi_explorer.errors import FileError
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.parallel import Progress

MAX_BYTES = 500_000_000
TOO_LARGE = f"Up to {MAX_BYTES // 10**6} MB can be opened here at a time. For more, use the build command."
READING_OPTIONS = (
    "language",
    "relation",
    "window",
    "target",
    "pos",
    "stop_words",
    "min_count",
    "format",
    "encoding",
    "skip_unreadable",
)
"""What a visitor may choose. `parser` is not among them, since it can name a folder on the server."""


class Upload:
    """Its files stay until it is dropped, so that they can be read again with other options."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="wsi-upload-", ignore_cleanup_errors=True)
        self._size = 0
        self.paths: dict[str, Path] = {}

    def add(self, name: str, piece: str) -> None:
        # The visitor's name for a file shows in messages, but must not choose where it is written.
        safe = (
            re.sub(r'[\0-\x1f/\\:*?"<>|]', "_", name)
            .strip(". ")
            .encode(errors="replace")[-200:]
            .decode(errors="ignore")
        )
        content = base64.b64decode(piece)
        self._size += len(content)
        if self._size > MAX_BYTES:
            raise FileError(TOO_LARGE)
        try:
            with self.paths.setdefault(name, Path(self._folder.name, safe or "upload")).open("ab") as stream:
                stream.write(content)
        except OSError as error:
            raise FileError(f"{safe} could not be stored for reading: {error.strerror}.") from None

    def read(self, values: Mapping[str, object], progress: Progress) -> WordGraph:
        chosen = {name: value for name, value in values.items() if name in READING_OPTIONS and value != ""}
        name = f"{len(self.paths)} files" if len(self.paths) > 3 else None
        return build(self.paths.values(), None, name=name, jobs=-1, scheduler=None, progress=progress, **chosen)
