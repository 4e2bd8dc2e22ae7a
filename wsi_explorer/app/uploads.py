"""Receiving a visitor's graph a piece at a time."""

import base64
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from wsi_explorer.errors import FileError
from wsi_explorer.graph.loading import load
from wsi_explorer.graph.word_graph import WordGraph

MAX_BYTES = 500_000_000
TOO_LARGE = f"Files of up to {MAX_BYTES // 10**6} MB can be opened here. Open a larger one with --graph."


@dataclass
class Upload:
    name: str
    content: bytearray = field(default_factory=bytearray)

    def add(self, piece: str) -> None:
        self.content += base64.b64decode(piece)
        if len(self.content) > MAX_BYTES:
            raise FileError(TOO_LARGE)

    def read(self) -> WordGraph:
        # The visitor's name for the file shows in messages, but must not choose where it is written.
        name = re.sub(r'[\0-\x1f/\\:*?"<>|]', "_", self.name).strip(". ")[-60:] or "upload"
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, name)
            try:
                path.write_bytes(self.content)
            except OSError as error:
                raise FileError(f"{name} could not be stored for reading: {error.strerror}.") from None
            return load(path)
