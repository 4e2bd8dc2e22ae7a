"""The SQLite file in the user's data folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from wsi_explorer.errors import FileError

HOME_VARIABLE = "WSI_EXPLORER_HOME"
VERSION = 1
_SCHEMA = (
    """CREATE TABLE words (
        id INTEGER PRIMARY KEY, owner TEXT, project TEXT, lemma TEXT, pos TEXT, status TEXT DEFAULT 'to do',
        novelty REAL, candidate TEXT DEFAULT '', revision INTEGER DEFAULT 0, step INTEGER DEFAULT 0,
        UNIQUE (owner, project, lemma, pos))""",
    "CREATE TABLE steps (word INTEGER, step INTEGER, entry TEXT, origin BLOB, PRIMARY KEY (word, step))",
    "CREATE TABLE origins (digest BLOB PRIMARY KEY, origin BLOB)",
    """CREATE TABLE sources (
        owner TEXT, fingerprint TEXT, name TEXT, summary TEXT, file TEXT, PRIMARY KEY (owner, fingerprint))""",
    f"PRAGMA user_version = {VERSION}",
)


def data_folder() -> Path:
    return Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_data_path("wsi-explorer", appauthor=False))


@contextmanager
def transaction(folder: Path, write: bool = True) -> Iterator[sqlite3.Connection]:
    """Whole or not at all, and on disk when it ends. Reading where nothing is saved yet creates nothing."""
    path = folder / "entries.sqlite"
    try:
        if write:
            folder.mkdir(0o700, parents=True, exist_ok=True)
        file = path if write or path.exists() else ":memory:"
        with closing(sqlite3.connect(file, timeout=10, isolation_level=None)) as base:
            base.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            (version,) = base.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise FileError("The saved entries are from a newer WSI Explorer. Upgrade to open them.")
            for statement in () if version else _SCHEMA:
                base.execute(statement)
            yield base
            base.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise FileError(
            f"The data folder cannot be {'written, so nothing was saved' if write else 'read'} ({cause}). "
            f"Check the disk, or name another folder in {HOME_VARIABLE}."
        ) from None
