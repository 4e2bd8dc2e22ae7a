"""The graphs and concordances that one owner has uploaded."""

import json
import uuid
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from wsi_explorer import files
from wsi_explorer.corpus.usage_files import Usage
from wsi_explorer.entries.database import data_folder, transaction
from wsi_explorer.graph.loading import load
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.graph.wsi_file import sentences_path, write_wsi
from wsi_explorer.usages.concordance import Collection, Concordance

Source = WordGraph | Collection


class Shelved(NamedTuple):
    fingerprint: str
    name: str
    summary: str
    file: str


@dataclass(frozen=True)
class Shelf:
    folder: Path = field(default_factory=data_folder)
    owner: str = ""

    def listed(self) -> dict[str, Shelved]:
        with transaction(self.folder, write=False) as base:
            rows = base.execute(
                "SELECT fingerprint, name, summary, file FROM sources WHERE owner = ? ORDER BY rowid", [self.owner]
            )
            return {row[0]: Shelved(*row) for row in rows}

    def put(self, source: Source) -> Source:
        """Keep a source, and give it back as it will be read from now on."""
        path = self.folder / f"{uuid.uuid4().hex}{'.wsi' if isinstance(source, WordGraph) else '.json'}"
        with transaction(self.folder):
            pass  # makes the folder, or says why it cannot
        if isinstance(source, WordGraph):
            write_wsi(source, path)
        else:
            record = [[each.word, each.language, each.name, each.usages] for each in source.concordances]
            with files.writing(path) as stream:
                stream.write(json.dumps(record).encode())
        earlier = self.listed().get(source.fingerprint)
        with transaction(self.folder) as base:
            row = [self.owner, source.fingerprint, source.name, source.summary, path.name]
            base.execute("REPLACE INTO sources VALUES (?, ?, ?, ?, ?)", row)
        if earlier:
            self._delete(earlier)
        return load(path) if isinstance(source, WordGraph) else source

    def open(self, shelved: Shelved) -> Source:
        path = self.folder / shelved.file
        if path.suffix == ".wsi":
            return replace(load(path), name=shelved.name)
        concordances = [
            Concordance(word, [Usage(*usage)._replace(gold=tuple(usage[-1])) for usage in usages], language, name)
            for word, language, name, usages in json.loads(files.whole_text(path))
        ]
        return Collection(shelved.name, concordances)

    def remove(self, shelved: Shelved) -> None:
        with transaction(self.folder) as base:
            base.execute("DELETE FROM sources WHERE owner = ? AND fingerprint = ?", [self.owner, shelved.fingerprint])
        self._delete(shelved)

    def _delete(self, shelved: Shelved) -> None:
        for path in (self.folder / shelved.file, sentences_path(self.folder / shelved.file)):
            with suppress(OSError):  # Windows keeps a file that is still mapped
                path.unlink()
