"""A word's senses as text, as plain values, or as HTML for a notebook."""

import textwrap
from html import escape
from typing import Any

from wsi_explorer.entries.snapshots import provenance
from wsi_explorer.errors import plural
from wsi_explorer.induction.result import Induction, Sense
from wsi_explorer.wordnet.definitions import definition
from wsi_explorer.wordnet.taxonomy import Synset

_WIDTH = 100


def gist(synset: Synset, word: str) -> str:
    """A few words that tell this sense of `word` from its others: "citrus › orange tree"."""
    synonyms = [lemma for lemma in synset.lemmas if lemma.lower() != word.lower()][:1]
    return " › ".join([*synset.hypernyms[:1], *synonyms]) or word


def match_line(result: Induction, sense: Sense) -> str:
    """What WordNet says of a sense; empty where it lacks the word."""
    if sense.match:
        return f"WordNet: {sense.match} ({sense.similarity:.2f})"
    return f"Matches no WordNet sense (nearest {sense.similarity:.2f})" if result.wordnet_senses else ""


def describe(synset: Synset) -> str:
    """The definition if a full WordNet is present, or else the lemmas and the nearest hypernyms."""
    return definition(synset) or " ‹ ".join((", ".join(synset.lemmas), *synset.hypernyms[:3]))


def as_text(result: Induction) -> str:
    def wrap(text: str, indent: str = "   ") -> str:
        return textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent="   ", break_on_hyphens=False)

    lines = [f"{result.word}: {result.summary}", f"{result.graph.name}; {result.settings}"]
    for number, sense in enumerate(result.senses, 1):
        lines += ["", f"{number}. {sense.label} · {plural(len(sense.words), 'word')} · {sense.evidence}"]
        lines.append(wrap(", ".join(sense.words)))
        lines += [wrap(f"e.g. {citation}") for citation in result.examples(number - 1, 1)]
        if line := match_line(result, sense):
            lines.append(wrap(f"{line}: {describe(sense.match)}" if sense.match else line))
    closing = {
        "Unassigned": ", ".join(result.unassigned),
        "WordNet senses not found": ", ".join(f"{s} ({gist(s, result.word)})" for s in result.not_found),
    }
    for title, text in closing.items():
        if text:
            lines += ["", wrap(f"{title}: {text}", "")]
    return "\n".join(lines) + "\n"


def as_dict(result: Induction) -> dict[str, Any]:
    senses = [
        {
            "label": sense.label,
            "words": sense.words,
            "share": sense.evidence.share,
            "contexts": sense.evidence.contexts,
            "documents": sense.evidence.documents,
            "hypernym": sense.hypernym and sense.hypernym.name,
            "wordnet": sense.match and sense.match.name,
            "similarity": sense.similarity if result.wordnet_senses else None,
            **({"degrees": sense.degrees} if sense.degrees else {}),
        }
        for sense in result.senses
    ]
    return {
        **provenance(result),
        "senses": senses,
        "unassigned": result.unassigned,
        "wordnet_not_found": [synset.name for synset in result.not_found],
        "notices": result.notices,
    }


def as_html(result: Induction) -> str:
    """A table for a notebook."""

    def row(*cells: object, tag: str = "td") -> str:
        inner = "".join(f'<{tag} style="text-align:left;vertical-align:top">{escape(str(c))}</{tag}>' for c in cells)
        return f"<tr>{inner}</tr>"

    rows = [row("Sense", "Words", "Evidence", "WordNet", tag="th")]
    rows += [
        row(s.label, ", ".join(s.words), s.evidence, match_line(result, s).removeprefix("WordNet: "))
        for s in result.senses
    ]
    if result.unassigned:
        rows.append(row("(unassigned)", ", ".join(result.unassigned), "", ""))
    missing = ", ".join(f"{synset} ({gist(synset, result.word)})" for synset in result.not_found)
    notes = (missing and f"WordNet senses not found: {missing}", result.advice, *result.notices)
    heading = f"<p><b>{escape(result.word)}</b>: {result.summary} ({escape(str(result.settings))})</p>"
    # The classes stop Jupyter from reading dollar signs in words as mathematics.
    body = f"{heading}<table>{''.join(rows)}</table>" + "".join(f"<p>{escape(note)}</p>" for note in notes if note)
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'
