"""Building a graph from a corpus: batches of passages are mapped to parts, and the parts are merged."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from wsi_explorer.arrays import Ints
from wsi_explorer.container import Writable
from wsi_explorer.corpus.documents import CorpusFile, Passage, passages
from wsi_explorer.corpus.extraction import extract
from wsi_explorer.corpus.keywords import concordance_word, lemma_of
from wsi_explorer.corpus.lemmas import check_language, has_lemmatiser
from wsi_explorer.corpus.merging import Counts, Merger
from wsi_explorer.corpus.settings import BuildSettings
from wsi_explorer.corpus.spill import Spill
from wsi_explorer.corpus.tagged_files import Tagged
from wsi_explorer.corpus.usage_files import Usage
from wsi_explorer.errors import FileError, SettingsError, plural
from wsi_explorer.files import COMPRESSED
from wsi_explorer.graph.vocabulary import Vocabulary
from wsi_explorer.graph.word_graph import fingerprint
from wsi_explorer.graph.wsi_file import write_arrays
from wsi_explorer.parallel import Progress, Workers

BATCH_CHARACTERS = 4_000_000
_THIN_WORDS, _THIN_DEGREE = 25, 15
_DENSER = {"coordination": "window", "dependency": "window", "window": "sentence"}
_UNSPACED = ("zh", "ja", "th", "km", "lo", "my")
_READING_SHARE = 0.7


def build_graph(
    files: Sequence[CorpusFile], output: Path, name: str, settings: BuildSettings, workers: Workers, progress: Progress
) -> None:
    """Write a graph, and its sentences beside it, whole or not at all."""
    settings, notes = _chosen(files, settings), list[str]()
    try:
        with closing(Spill(output.parent)) as spill:
            merger, size = Merger(spill, settings), 0
            for part in workers.map(extract, settings, _batches(files, settings, progress, notes)):
                merger.add(part)
                size += part.size
            counts = merger.count() if size else None
            if not counts or not counts.words:
                raise FileError(_nothing_found(settings, size))
            progress(90, 100)
            unit = "list" if settings.relation == "coordination" else "sentence"
            notes[:0] = _summary(settings, merger, size, len(files), unit) + _advice(settings, np.diff(counts.indptr))
            index, text = merger.contexts(len(counts.words)) if settings.contexts != "none" else ({}, {})
            _write(output, counts, {"name": name, "notes": notes, "context_unit": unit}, settings, index, text)
    except OSError as error:
        raise FileError(f"{output} cannot be written: {error.strerror or error}.") from None
    progress(100, 100)


def _chosen(files: Sequence[CorpusFile], settings: BuildSettings) -> BuildSettings:
    """With the target and the relation filled in, from a look at the first file."""
    first: list[Passage] = []
    with suppress(FileError):  # reported when the file is read
        first = list(islice(passages(files[0], settings.encoding, settings.format), 2000))
    check_language([passage.text for passage in first[:300]], settings.language)
    target = settings.target
    if target is None and len(files) == 1:
        target = concordance_word([usage for usage in first if isinstance(usage, Usage)], settings.language or "en")
    relation = settings.relation or ("sentence" if target else "coordination" if settings.english else "window")
    if relation == "coordination" and not settings.english and first and not isinstance(first[0], Tagged):
        raise SettingsError("Lists can be found in untagged text only in English. Try the window or sentence relation.")
    chosen = replace(settings, target=target, relation=relation)
    return replace(chosen, pos=",".join(chosen.parts_of_speech))


def _batches(
    files: Sequence[CorpusFile], settings: BuildSettings, progress: Progress, notes: list[str]
) -> Iterator[list[Passage]]:
    sizes = [file.path.stat().st_size for file in files]
    batch: list[Passage] = []
    done = length = 0
    for file, size in zip(files, sizes, strict=True):
        read, packing = 0, 3 if file.path.suffix.lower() in COMPRESSED else 1
        try:
            for passage in passages(file, settings.encoding, settings.format):
                if length > BATCH_CHARACTERS or (batch and isinstance(passage, Tagged) != isinstance(batch[0], Tagged)):
                    yield batch
                    batch, length = [], 0
                    progress(int(100 * _READING_SHARE * (done + min(size, read // packing)) / sum(sizes)), 100)
                batch.append(passage)
                length, read = length + len(passage.text), read + len(passage.text)
        except FileError as error:
            problem = str(error).replace(file.path.name, file.name, 1) if file.name not in str(error) else str(error)
            if not settings.skip_unreadable:
                raise FileError(problem + " To build without it, skip unreadable files." * (len(files) > 1)) from None
            notes.append(f"Skipped {'the rest of ' * bool(read)}a file: {problem}")
        done += size
    if batch:
        yield batch


def _nothing_found(settings: BuildSettings, size: int) -> str:
    what = "lists such as “apples, pears and plums”" if settings.relation == "coordination" else "pairs of words"
    around = f" around “{lemma_of(settings.target)}”" if settings.target else ""
    denser = _DENSER.get(settings.relation or "")
    advice = f"Try the {denser} relation, or more text." if denser and size else "Check the input and the filters."
    return f"No {what} were found{around} in {plural(size, 'word')}. {advice}"


def _summary(settings: BuildSettings, merger: Merger, size: int, files: int, unit: str) -> list[str]:
    around = f" that hold “{lemma_of(settings.target)}”" if settings.target else ""
    repeats = f" Repeats of {plural(merger.repeated, unit)} were skipped." if merger.repeated else ""
    return [
        f"Read {plural(size, 'word')} in {plural(files, 'file')}.",
        f"Found {plural(merger.found, unit)}{around}, by the {settings.relation} relation.{repeats}",
    ]


def _advice(settings: BuildSettings, degrees: Ints) -> list[str]:
    notes = []
    if (rich := np.count_nonzero(degrees >= _THIN_DEGREE)) < _THIN_WORDS:
        denser = _DENSER.get(settings.relation or "")
        notes.append(
            f"The corpus is thin for this relation: it gives {plural(int(rich), 'word')} of {len(degrees):,} with "
            f"{_THIN_DEGREE} neighbours or more. {f'Try the {denser} relation' if denser else 'Add more text'}."
        )
    if settings.language in _UNSPACED:
        notes.append("Words were taken to end at spaces. If the text has none, segment it first or give it as CoNLL-U.")
    elif not settings.english and not has_lemmatiser(settings.language or ""):
        notes.append(f"There are no lemmas for “{settings.language}”, so untagged words are kept as written.")
    return notes


def _write(
    output: Path, counts: Counts, details: dict[str, object], settings: BuildSettings, index: Writable, text: Writable
) -> None:
    words = Vocabulary.of(counts.words)
    target = lemma_of(settings.target or "").lower()
    details |= {
        "grand_total": counts.totals.sum(),
        "fingerprint": fingerprint(words, counts.indptr, counts.indices.blocks(), counts.counts.blocks()),
        "directed": False,
        "counted": True,
        "counts": "given",
        "language": settings.language or "en",
        "relation": settings.relation,
        "focus": next((word for word in counts.words if word.lower() == target), None),
        "extremes": counts.extremes,
    }
    matrix: Writable = {
        "indptr": counts.indptr,
        "indices": counts.indices,
        "given": counts.counts,
        "totals": counts.totals,
    }
    write_arrays(output, details, words, matrix, index, text)
