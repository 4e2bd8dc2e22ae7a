"""What the screen has for a word's senses in a graph: WordNet's opinion, and the table of vertices."""

import numpy as np

from wsi_explorer.app.view import Data
from wsi_explorer.cohesion import COEFFICIENTS
from wsi_explorer.drawing.scene import MAX_EDGES
from wsi_explorer.errors import plural
from wsi_explorer.export.senses import describe, gist, match_line
from wsi_explorer.induction.centrality import CENTRALITIES, density, entropy
from wsi_explorer.induction.result import SCOPES, Induction, Sense

_HEADINGS = {
    "weight": ("Weight", "The weight of the edge from the target to this word."),
    "degree": ("Degree", "How many words in this network it is joined to."),
    **{name: (c.title, f"{c.summary} ({c.citation})") for name, c in COEFFICIENTS.items()},
    **{name: (name.capitalize(), summary) for name, summary in CENTRALITIES.items()},
}


def screen_data(result: Induction) -> Data:
    network, contexts = result.network, result.graph.contexts
    edge_count = network.undirected.nnz // 2
    figures = [plural(edge_count, "edge") + (f" ({MAX_EDGES} drawn)" if edge_count > MAX_EDGES else "")]
    if result.settings.centrality:
        figures += [f"density {density(network):.3f}", f"entropy {entropy(network):.3f}"]
    return {
        "kind": "words",
        "otherKind": "Group its sentences" if contexts and contexts.text is not None else "",
        "status": " · ".join((result.summary, *figures)),
        "otherSpellings": result.other_spellings,
        "senses": [_card(result, sense) for sense in result.senses],
        "unassigned": result.unassigned,
        "notFound": [
            {"text": gist(each, result.word), "help": f"{each}: {describe(each)}"} for each in result.not_found
        ],
        "inWordNet": bool(result.wordnet_senses),
        "scope": f"Clustering coefficients {SCOPES[result.settings.scope]}",
        "columns": [
            {"title": _HEADINGS[name][0], "help": _HEADINGS[name][1], "values": values.astype(np.float32).tolist()}
            for name, values in result.columns.items()
        ],
    }


def _card(result: Induction, sense: Sense) -> Data:
    return {
        "origin": f"{sense.hypernym}: {describe(sense.hypernym)}"
        if sense.hypernym
        else "Named by its most typical words",
        "size": plural(len(sense.words), "word"),
        "match": match_line(result, sense),
        "meaning": describe(sense.match) if sense.match else "",
    }
