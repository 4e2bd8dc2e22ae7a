"""Definitions, from a full WordNet if the user has one. The package ships none."""

import os
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from wsi_explorer.wordnet.languages import FIRST_ILI, installed_wordnets
from wsi_explorer.wordnet.taxonomy import Synset, taxonomy

FOLDER_VARIABLE = "WNSEARCHDIR"


@lru_cache(maxsize=4096)
def definition(synset: Synset) -> str:
    """The synset's definition, from a WordNet folder or a lexicon of `wn`; empty if there is neither."""
    folder = _folder() if list(synset.lemmas) == taxonomy().lemmas(synset.number) else None
    return (_from_folder(folder, synset) if folder else "") or _from_wn(synset)


def _places() -> Iterator[Path]:
    if os.environ.get(FOLDER_VARIABLE):
        yield from (Path(os.environ[FOLDER_VARIABLE], inside) for inside in ("", "dict"))
    for data in (*filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep)), str(Path.home() / "nltk_data")):
        yield Path(data, "corpora", "wordnet")
    yield Path(sys.prefix, "lib", "nltk_data", "corpora", "wordnet")
    yield Path("/usr/share/wordnet")


@cache
def _folder() -> Path | None:
    return next((p for p in _places() if (p / "data.noun").is_file() and (p / "index.noun").is_file()), None)


@cache
def _index(folder: Path) -> bytes:
    return b"\n" + (folder / "index.noun").read_bytes()


def _from_folder(folder: Path, synset: Synset) -> str:
    """Offsets differ between copies of WordNet, so find the sense with the same lemmas."""
    index = _index(folder)
    start = index.find(f"\n{synset.lemmas[0].lower().replace(' ', '_')} n ".encode())
    if start < 0:
        return ""
    entry = index[start + 1 : start + 1000].splitlines()[0].split()
    alike = []
    with (folder / "data.noun").open("rb") as data:
        for offset in entry[-int(entry[2]) :]:
            data.seek(int(offset))
            head, _, gloss = data.readline().decode(errors="replace").partition("|")
            fields = [field.replace("_", " ") for field in head.split()]
            if len(fields) > 4 and set(fields[4 : 4 + 2 * int(fields[3], 16) : 2]) == set(synset.lemmas):
                alike.append(gloss.partition('; "')[0].strip())
    nouns = taxonomy()
    ours = [s for s in nouns.senses(synset.lemmas[0]).tolist() if set(nouns.lemmas(s)) == set(synset.lemmas)]
    return alike[ours.index(synset.number)] if len(alike) == len(ours) else ""


def _from_wn(synset: Synset) -> str:
    """A lexicon that has the synset's own lemmas comes first, so that the definition is in their language."""
    wordnets = installed_wordnets()
    found = wordnets.synsets(ili=f"i{FIRST_ILI + synset.number}") if wordnets else []
    found.sort(key=lambda candidate: set(synset.lemmas).isdisjoint(candidate.lemmas()))
    return next(filter(None, (candidate.definition() for candidate in found)), "")
