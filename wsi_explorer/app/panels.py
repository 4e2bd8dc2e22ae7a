"""The sense cards, the vertex table and the selection, as plain data for the browser."""

import json
from typing import Any

import numpy as np

from wsi_explorer.app.controls import controls
from wsi_explorer.app.state import Screen
from wsi_explorer.cohesion import COEFFICIENTS
from wsi_explorer.drawing.colours import PALETTE
from wsi_explorer.drawing.scene import MAX_EDGES
from wsi_explorer.errors import plural
from wsi_explorer.export.senses import describe, gist, match_line
from wsi_explorer.export.tables import vertex_columns
from wsi_explorer.induction.centrality import CENTRALITIES, density, entropy
from wsi_explorer.induction.result import SCOPES, Induction, Sense
from wsi_explorer.network import submatrix
from wsi_explorer.wordnet.taxonomy import Synset

_HEADINGS = {
    "weight": ("Weight", "The weight of the edge from the target to this word."),
    "degree": ("Degree", "How many words in this network it is joined to."),
    **{name: (c.title, f"{c.summary} ({c.citation})") for name, c in COEFFICIENTS.items()},
    **{name: (name.capitalize(), summary) for name, summary in CENTRALITIES.items()},
}


def to_json(value: object) -> str:
    """One text is far quicker to send than the same values one by one."""

    def plain(array: Any) -> Any:
        return (array.round(2) if array.dtype.kind == "f" else array).tolist()

    return json.dumps(value, default=plain, ensure_ascii=False, separators=(",", ":"))


def screen_data(screen: Screen) -> dict[str, Any]:
    result = screen.result
    network = result.network
    edge_count = network.undirected.nnz // 2
    figures = [plural(edge_count, "edge") + (f" ({MAX_EDGES} drawn)" if edge_count > MAX_EDGES else "")]
    if result.settings.centrality:
        figures += [f"density {density(network):.3f}", f"entropy {entropy(network):.3f}"]
    columns = vertex_columns(result)
    del columns["senses"]
    return {
        "word": result.word,
        "graph": result.graph.fingerprint,
        "query": screen.request.query,
        "status": " · ".join((result.summary, *figures)),
        "remarks": [remark for remark in (result.advice, *result.notices) if remark],
        "otherSpellings": result.other_spellings,
        "controls": controls(result),
        "picture": screen.scene.everything(),
        "words": network.words,
        "memberships": result.memberships,
        "senses": [_card(result, *each) for each in zip(result.senses, screen.scene.colours, strict=True)],
        "unassigned": result.unassigned,
        "notFound": [_synset(result, synset) for synset in result.not_found],
        "inWordNet": bool(result.wordnet_senses),
        "scope": f"Clustering coefficients {SCOPES[result.settings.scope]}",
        "columns": [
            {"title": _HEADINGS[name][0], "help": _HEADINGS[name][1], "values": values.astype(np.float32).tolist()}
            for name, values in columns.items()
        ],
    }


def _card(result: Induction, sense: Sense, colour: int) -> dict[str, Any]:
    return {
        "label": sense.label,
        "origin": f"{sense.hypernym}: {describe(sense.hypernym)}"
        if sense.hypernym
        else "Named by its most typical words",
        "colour": PALETTE[colour][0],
        "ink": PALETTE[colour][1],
        "words": sense.words,
        "size": plural(len(sense.words), "word"),
        "share": sense.evidence.share,
        "evidence": str(sense.evidence),
        "match": match_line(result, sense),
        "meaning": describe(sense.match) if sense.match else "",
    }


def _synset(result: Induction, synset: Synset) -> dict[str, str]:
    return {"text": gist(synset, result.word), "help": f"{synset}: {describe(synset)}"}


def selection_data(screen: Screen, word: str | None, sense: int | None) -> dict[str, Any] | None:
    """The part of the picture to bring forward, if the word or sense is on screen."""
    network = screen.result.network
    if sense is not None and 0 <= sense < len(screen.result.senses):
        return {"sense": sense, "picture": screen.scene.of_sense(sense)}
    if word not in network.words:
        return None
    vertex = network.words.index(word)
    neighbours = network.undirected[[vertex]].toarray()[0] > 0
    k, triangles = int(neighbours.sum()), submatrix(network.undirected, neighbours).nnz // 2
    pairs = k * (k - 1) // 2
    detail = f"{plural(k, 'edge')} here"
    if pairs:
        detail += f"; {triangles:,} of {plural(pairs, 'possible triangle')} ({triangles / pairs:.2f})"
    return {"word": word, "vertex": vertex, "detail": detail, "picture": screen.scene.around_word(vertex)}
