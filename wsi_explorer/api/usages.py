"""Clustering a word's usages, and scoring the result."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wsi_explorer.corpus.documents import corpus_files
from wsi_explorer.corpus.usage_files import USAGE_READERS, Usage
from wsi_explorer.errors import FileError, SettingsError, either
from wsi_explorer.evaluation import tasks
from wsi_explorer.evaluation.keys import Key, read_key
from wsi_explorer.export import groups
from wsi_explorer.export import scores as report
from wsi_explorer.files import StrPath
from wsi_explorer.graph.formats import format_of
from wsi_explorer.graph.loading import check_fingerprint, language_code
from wsi_explorer.graph.word_graph import WordGraph
from wsi_explorer.induction.examples import Assignment, assign
from wsi_explorer.parallel import Progress
from wsi_explorer.usages import reading
from wsi_explorer.usages.concordance import Concordance
from wsi_explorer.usages.grouping import Grouping, group_usages
from wsi_explorer.usages.settings import UsageSettings

if TYPE_CHECKING:
    import pandas as pd

UsageSource = StrPath | Iterable[StrPath] | Iterable[Usage]


def read_usages(
    source: UsageSource,
    word: str | None = None,
    *,
    language: str | None = None,
    encoding: str = "utf-8",
    fingerprint: str | None = None,
) -> list[Concordance]:
    """A concordance for each word in some files or folders, or for a list of sentences.

    With `word`, any corpus will do: its sentences that hold the word are the usages.
    """
    items: list[Any] = [source] if isinstance(source, str | os.PathLike) else list(source)
    language = language and language_code(language)
    if isinstance(source, str) or all(isinstance(i, os.PathLike) or _names_a_file(i) for i in items):
        found = reading.read_concordances(corpus_files(Path(i).expanduser() for i in items), word, language, encoding)
    else:
        usages = (item if isinstance(item, Usage) else reading.of_line(str(item)) for item in items)
        found = reading.concordances((usage for usage in usages if usage.text), word, language, "the list")
    check_fingerprint(found[0].name, found[0].fingerprint, fingerprint)
    return found


def _names_a_file(item: object) -> bool:
    return isinstance(item, str) and (" " not in item or os.path.exists(item))  # noqa: PTH110  Path fails on long text


class Scores(tasks.Scores):
    """`figures` holds every score by name, `baselines` the same for each baseline, and printing gives a report."""

    def __repr__(self) -> str:
        return report.as_text(self)


class Groups(Grouping):
    """A `Grouping`, with the conveniences for working in Python."""

    @cached_property
    def usages(self) -> "pd.DataFrame":
        """Each usage with its group, the most typical of each group first."""
        import pandas as pd

        return pd.DataFrame(groups.usage_rows(self), columns=list(groups.USAGE_COLUMNS))

    @property
    def key(self) -> Key:
        """By word, then by id, each usage's groups with their weights."""
        return groups.key_of([self])

    @cached_property
    def scores(self) -> Scores:
        """Against the gold senses that came with the usages."""
        return score(self.key, groups.gold_of([self.concordance]))

    @cached_property
    def confusion(self) -> "pd.DataFrame":
        """How many usages of each gold sense each group has."""
        import pandas as pd

        senses, names, table = groups.confusion(self)
        return pd.DataFrame(table, pd.Index(senses, name="gold"), names)

    def assign(self, sentence: str) -> Assignment:
        """The group whose distinctive words a new sentence has most of."""
        return assign(sentence, self.word, self.senses, self.language)

    def graph(self) -> WordGraph:
        """The stand-ins as a graph, for `substitutes`; or else the words around the keyword."""
        return self.word_graph()

    def __str__(self) -> str:
        return groups.as_text(self)


def cluster_usages(
    source: Concordance | UsageSource,
    word: str | None = None,
    *,
    language: str | None = None,
    encoding: str = "utf-8",
    fingerprint: str | None = None,
    progress: Progress | None = None,
    **settings: object,
) -> Groups:
    """Group one word's usages by sense.

    >>> lines = ["A crane nests in the marsh.", "Cranes nest in the wet marsh.", "The crane lifted steel beams.",
    ...          "A tall crane lifted the steel girder.", "A crane lifted steel.", "Our crane nested by a marsh."]
    >>> sorted(group.members.tolist() for group in cluster_usages(lines).senses)
    [[0, 1, 5], [2, 3, 4]]
    """
    chosen = UsageSettings.of(**settings)
    if not isinstance(source, Concordance):
        source, *others = read_usages(source, word, language=language, encoding=encoding, fingerprint=fingerprint)
        if others:
            some = either([each.word for each in (source, *others[:4])])
            raise SettingsError(f"The input has usages of {len(others) + 1} words. Give one, such as {some}.")
    return Groups(**vars(group_usages(source, chosen, progress)))


KeySource = StrPath | Key | Grouping | Sequence[Grouping]


def score(
    key: KeySource,
    gold: StrPath | Key,
    task: str = tasks.TASKS[0],
    *,
    mapping: StrPath | Key | None = None,
    random: Iterable[int] = tasks.RANDOM_CLUSTERS,
) -> Scores:
    """Score a key, or results of `cluster_usages`, against a gold key or a file of usages with gold senses.

    `mapping` is a key, or a folder of `mapping*.key` files, for supervised recall. `random` lists how many
    clusters each random baseline has.
    """
    if task not in tasks.TASKS:
        raise SettingsError(f"“{task}” is not a known task. Choose from {either(tasks.TASKS)}.")
    if isinstance(key, Grouping | list | tuple):
        key = groups.key_of([key] if isinstance(key, Grouping) else key)
    mappings = [] if mapping is None else [mapping] if isinstance(mapping, Mapping) else _mappings(Path(mapping))
    return Scores(**vars(tasks.score(_key(key), _key(gold), task, mappings, random)))


def _key(source: Any) -> Key:
    if isinstance(source, Mapping):
        return source
    path = Path(source).expanduser()
    is_usages = ".key" not in path.suffixes and format_of(path) in USAGE_READERS
    return groups.gold_of(read_usages(path, language="en")) if is_usages else read_key(path)


def _mappings(path: Path) -> list[Key]:
    if not (paths := sorted(path.glob("mapping*")) if path.is_dir() else [path]):
        raise FileError(f"{path} has no mapping keys. Their names start with “mapping”, as in mapping.1.key.")
    return list(map(read_key, paths))
