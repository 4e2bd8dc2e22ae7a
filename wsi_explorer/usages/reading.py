"""Gathering concordances from usage files, lines of text, or a corpus."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from wsi_explorer import files
from wsi_explorer.corpus.documents import CorpusFile, passages
from wsi_explorer.corpus.keywords import WORD, concordance_word, is_form_of, lemma_of, lemmas_of, may_hold, with_keyword
from wsi_explorer.corpus.lemmas import check_language, stop_list
from wsi_explorer.corpus.tokens import sentences
from wsi_explorer.corpus.usage_files import USAGE_READERS, Usage, tidy
from wsi_explorer.errors import FileError, SettingsError, either, plural
from wsi_explorer.graph.formats import format_of
from wsi_explorer.induction.result import Induction
from wsi_explorer.usages.concordance import Collection, Concordance, with_ids

MAX_USAGES = 100_000
"""Of one word."""
_SAMPLE = 500
_FROM_A_GRAPH = 2000
_LARGEST_GUESS = 5_000_000
_LEAST_SHARE = 0.8
_BRACKETED = re.compile(r"(?:<(?:b|em|kwic|coll)>|<<?|\[\[?|\*\*?) ?(\w[\w'-]*) ?(?:</\w+>|>>?|\]\]?|\*\*?)")


def read_concordances(
    inputs: Sequence[CorpusFile], word: str | None, language: str | None, encoding: str
) -> list[Concordance]:
    """One for each word that the files give usages of; or the one for `word`, in whatever text they hold."""
    forms = {file: format_of(file.path) for file in inputs}
    if {"senseval", "semeval"} & set(forms.values()):  # a task's folder has a README too
        forms = {file: form for file, form in forms.items() if form in USAGE_READERS}
    found = (usage for each in forms.items() for usage in _usages(*each, word, language or "en", encoding))
    return concordances(found, word, language, inputs[0].name if len(inputs) == 1 else f"{len(inputs)} files")


def _usages(file: CorpusFile, form: str, word: str | None, language: str, encoding: str) -> Iterator[Usage]:
    if form in ("text", "edges", "vertical") and file.path.suffix not in (".vert", ".vrt"):
        lines = ((number, line) for number, line in enumerate(files.lines(file.path, encoding), 1) if line.strip())
        usages = (of_line(line)._replace(source=f"{file.name}, line {number}") for number, line in lines)
        first = list(islice(usages, _SAMPLE))
        if word is None or 2 * sum(may_hold(usage.text, word, language) for usage in first) > len(first):
            yield from chain(first, usages)
            return
    for passage in passages(file, encoding):
        if isinstance(passage, Usage) and (word is None or passage.keyword or passage.word):
            yield passage
        elif word is None and form not in USAGE_READERS:
            raise SettingsError(f"{file.name} is a corpus, not one word's concordance. Give the word to look for.")
        elif word and may_hold(passage.text, word, language):
            for text in sentences(passage.text):
                if (usage := with_keyword(Usage("", "", text, source=passage.source), word, language)).keyword:
                    yield usage


def of_line(line: str) -> Usage:
    """A line of text, whose keyword may be set off with tabs, brackets or stars."""
    if len(cells := line.rstrip("\r\n").split("\t")) == 3 and 0 < len(cells[1].split()) < 3:
        return Usage(tidy(cells[0] + " "), tidy(cells[1].strip()), tidy(" " + cells[2]))
    text = tidy(re.sub(r"</?[sp]>", " ", line)).strip()
    if len(found := list(_BRACKETED.finditer(text))) == 1 and found[0][1].strip("0123456789") not in ("", "sic"):
        return Usage(text[: found[0].start()], found[0][1], text[found[0].end() :])
    return Usage("", "", text)


def concordances(usages: Iterable[Usage], word: str | None, language: str | None, name: str) -> list[Concordance]:
    by_word: dict[str, list[Usage]] = {}
    for usage in usages:
        by_word.setdefault(usage.word, []).append(usage)
        if len(by_word[usage.word]) > MAX_USAGES:
            raise FileError(f"{name} has over {MAX_USAGES:,} usages of one word. Take a sample of them.")
    if not by_word:
        raise FileError(f"{name} has no usages{f' of “{word}”' if word else ''}. Check the word and the input.")
    check_language([usage.text for usage in next(iter(by_word.values()))[:300]], language)
    language = language or "en"
    if unnamed := by_word.pop("", None):
        by_word.setdefault(word or _shared_word(unnamed[:_SAMPLE], language, name), []).extend(unnamed)
    chosen = [each for each in by_word if word is None or word.lower() in (each.lower(), lemma_of(each).lower())]
    if not chosen:
        raise SettingsError(f"{name} has no usages of “{word}”. It has {either(sorted(by_word)[:8])}.")
    return [_concordance(each, by_word[each], language, name) for each in chosen]


def _concordance(word: str, usages: list[Usage], language: str, name: str) -> Concordance:
    marked = [with_keyword(usage, word, language) for usage in usages]
    # Where a file says that a text is a usage of the word, it is one, however the word is spelt there.
    kept = [usage for usage in with_ids(word, marked) if usage.keyword or usage.word]
    if not any(
        usage.word or may_hold(usage.keyword, word, language) or usage.keyword[:3].lower() == word[:3].lower()
        for usage in kept
    ):
        raise SettingsError(f"No line of {name} holds “{lemma_of(word)}”. Check the word and the language.")
    left_out = len(usages) - len(kept)
    notes = (f"Left out {plural(left_out, 'line')} without “{lemma_of(word)}”.",) if left_out else ()
    return Concordance(word, kept, language, name, notes)


def _shared_word(usages: Sequence[Usage], language: str, name: str) -> str:
    """The word that is marked, or else the one content word that nearly every line has."""
    if 2 * sum(bool(usage.keyword) for usage in usages) > len(usages) and (word := concordance_word(usages, language)):
        return word
    lines = Counter(
        lemma
        for usage in usages
        for lemma in {lemma for form in WORD.findall(usage.text) for lemma in lemmas_of(form, language)}
        if len(lemma) > 1 and lemma.isalpha() and lemma not in stop_list(language)
    )
    most = max(lines.values(), default=0)
    best = sorted((lemma for lemma, count in lines.items() if count == most), key=lambda lemma: (len(lemma), lemma))
    rivals = [lemma for lemma in best[1:] if not is_form_of(lemma, best[0], language)]
    if most < _LEAST_SHARE * len(usages) or rivals or not best:
        raise SettingsError(f"It is not clear which word {name} is a concordance of. Give the word.")
    return best[0]


def may_be_usages(paths: Sequence[Path]) -> bool:
    """Whether some files are worth trying as a concordance before they are taken for a corpus."""
    forms = set(map(format_of, paths))
    return forms <= set(USAGE_READERS) or (forms == {"text"} and sum(p.stat().st_size for p in paths) < _LARGEST_GUESS)


def sentences_of(result: Induction) -> Collection:
    """A word's sentences in a built graph, or an even sample of them."""
    graph, target = result.graph, result.network.target
    if graph.contexts is None or graph.contexts.text is None or target is None:
        raise SettingsError(f"{graph.name} was built without its sentences.")
    held = graph.contexts.of(target)
    examples = dict.fromkeys(graph.contexts.example(i, graph.words) for i in held[:: len(held) // _FROM_A_GRAPH + 1])
    name = f"“{lemma_of(result.word)}” in {graph.name}"
    usages = (Usage("", "", text, source=source) for text, source in examples)
    return Collection(name, concordances(usages, result.word, result.language, name))
