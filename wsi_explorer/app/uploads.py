"""Receiving a visitor's files a piece at a time, and reading them."""

import base64
import re
import tempfile
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from wsi_explorer.api.building import build
from wsi_explorer.api.research import Clusters, clusters_in
from wsi_explorer.api.usages import read_usages
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.drawing.subjects import Result
from wsi_explorer.entries.entry import Entry
from wsi_explorer.entries.records import is_export, read_entries
from wsi_explorer.entries.shelf import Source
from wsi_explorer.errors import FileError, WsiError
from wsi_explorer.options import parse
from wsi_explorer.parallel import Progress
from wsi_explorer.usages.concordance import Collection
from wsi_explorer.usages.reading import may_be_usages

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
_FEWEST_USAGES = 8


class Upload:
    """Its files stay until it is dropped, so that they can be read again with other options."""

    def __init__(self) -> None:
        self._size = 0
        self.paths: dict[str, Path] = {}

    @cached_property
    def _folder(self) -> "tempfile.TemporaryDirectory[str]":
        return tempfile.TemporaryDirectory(prefix="wsi-upload-", ignore_cleanup_errors=True)

    def close(self) -> None:
        if self.paths:
            self._folder.cleanup()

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

    def read(self, values: Mapping[str, object], as_usages: bool, progress: Progress) -> Source | list[Entry]:
        """Exported entries, a concordance, or else a graph. Asking for a relation makes a graph of a concordance."""
        chosen = parse(BuildSettings, {name: values[name] for name in READING_OPTIONS if values.get(name, "") != ""})
        paths = list(self.paths.values())
        if paths and all(map(is_export, paths)):
            return [entry for path in paths for entry in read_entries(path)]
        if as_usages or (not chosen.get("relation") and not chosen.get("format") and may_be_usages(paths)):
            reading = {name: chosen[name] for name in ("language", "encoding") if name in chosen}
            try:
                found = read_usages(paths, chosen.get("target"), **reading)
                if as_usages or all(len(each) >= _FEWEST_USAGES for each in found[:1]):
                    return Collection(found[0].name, found)
            except WsiError:
                if as_usages:
                    raise
        name = f"{len(paths)} files" if len(paths) > 3 else None
        return build(paths, None, name=name, jobs=-1, scheduler=None, progress=progress, **chosen)

    def clusters(self, result: Result) -> tuple[str, Clusters]:
        """The first file's name, and the clusters in it."""
        path = next(iter(self.paths.values()))
        return path.name, clusters_in(path, result)
