"""Rebuild the graph of English nouns that ships in the package.

    python scripts/build_graph.py CORPORA NLTK_DATA DICTD

CORPORA holds `enwiki` (WikiExtractor) and `eltec` (TEI). DICTD holds Debian's `gcide.dict.dz` and
`foldoc.dict.dz`. The other sources are written out as plain documents, then `wsi-explorer build` reads all.
"""

import gzip
import html
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from wsi_explorer.cli import main as wsi_explorer
from wsi_explorer.files import DATA

Document = tuple[str, Iterable[str]]


def dictionary_paragraphs(path: Path) -> Iterator[tuple[str, str]]:
    """Each paragraph of a dictd file, with its headword."""
    headword = ""
    for paragraph in re.split(r"\n\s*\n", gzip.decompress(path.read_bytes()).decode("latin-1")):
        if paragraph and not paragraph[0].isspace():
            headword = paragraph.partition("\n")[0].partition("\\")[0].strip()
        yield headword, " ".join(paragraph.split())


def gcide(dictd: Path) -> Iterator[Document]:
    """Only text from the 1913 Webster, which is public domain. GCIDE's later parts quote WordNet's glosses."""
    for headword, text in dictionary_paragraphs(dictd / "gcide.dict.dz"):
        if re.search(r"\[(1913 Webster|Webster 1913 Suppl\.)\]$", text) and "WordNet" not in text:
            text = re.sub(r"\\[^\\]*\\|\[[^\[\]]*\]|--[A-Z][\w. ]*|[{}]", "", text)
            yield f"Webster 1913: {headword}", [text]


def foldoc(dictd: Path) -> Iterator[Document]:
    for headword, text in dictionary_paragraphs(dictd / "foldoc.dict.dz"):
        yield f"FOLDOC: {headword}", [re.sub(r"<[^<>]*>|[{}]", "", text)]


def framenet(corpora: Path) -> Iterator[Document]:
    """The annotated sentences, not the definitions. FrameNet does not name their texts, so they are one source."""
    for path in sorted((corpora / "framenet_v17").glob("[lf]u*/*.xml")):
        yield ("FrameNet", map(html.unescape, re.findall(r"<text>(.*?)</text>", path.read_text(encoding="utf-8"))))


def masc(corpora: Path) -> Iterator[Document]:
    for path in sorted((corpora / "masc_tagged").glob("*/*.txt")):
        yield f"MASC: {path.stem}", re.sub(r"_\S*", "", path.read_text(encoding="utf-8")).splitlines()


def gutenberg(corpora: Path) -> Iterator[Document]:
    for path in sorted((corpora / "gutenberg").glob("*.txt")):
        if not path.stem.startswith("shakespeare"):  # in the old spelling
            yield f"Gutenberg: {path.stem}", re.split(r"\n\s*\n", path.read_text(encoding="latin-1"))


def write(documents: Iterable[Document], path: Path) -> None:
    with path.open("w", encoding="utf-8") as stream:
        for title, paragraphs in documents:
            print(f'<doc title="{html.escape(title)}">', file=stream)
            for paragraph in paragraphs:
                print(html.escape(" ".join(paragraph.split()), quote=False), file=stream)
            print("</doc>", file=stream)


def main(corpora: str, nltk_data: str, dictd: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for read in (gcide, foldoc):
            write(read(Path(dictd)), Path(folder, f"{read.__name__}.txt"))
        for read in (framenet, masc, gutenberg):
            write(read(Path(nltk_data, "corpora")), Path(folder, f"{read.__name__}.txt"))
        inputs = [str(Path(corpora, "enwiki")), str(Path(corpora, "eltec")), *map(str, Path(folder).iterdir())]
        output = str(DATA / "english-nouns.wsi.gz")
        wsi_explorer(
            ["build", *inputs, "-o", output, "--name", "English nouns", "--min-unlisted", "6", "--contexts", "index"]
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
