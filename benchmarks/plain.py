"""The peer: the same job as a plain script, with networkx, NLTK's WordNet and `chinese-whispers`.

It keeps its graph in memory with LLR already on the edges, and computes two coefficients to our nine.

    python benchmarks/plain.py GRAPH.pickle PORT      serves it through pn.bind and hv.Graph, on canvas
"""

import pickle
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import networkx as nx
import pandas as pd
from chinese_whispers import aggregate_clusters, chinese_whispers
from nltk.corpus import wordnet, wordnet_ic


@cache
def information():
    return wordnet_ic.ic("ic-bnc-resnik-add1.dat")


def nouns(word):
    return wordnet.synsets(word.replace(" ", "_"), "n")


def widdows(words):
    scores = Counter()
    for word in words:
        nearest = {}
        for sense in nouns(word):
            for hypernym, distance in sense.hypernym_distances():
                if distance:
                    nearest[hypernym] = min(distance, nearest.get(hypernym, distance))
        scores.update({hypernym: 1 / distance**2 + 0.25 for hypernym, distance in nearest.items()})
    return scores.most_common(1)[0][0].lemma_names()[0] if scores else words[0]


def nearest_sense(target, words):
    def similarity(sense):
        return sum(max((sense.lin_similarity(s, information()) for s in nouns(w)), default=0) for w in words)

    return max(nouns(target), key=similarity, default=None)


def induce(graph, word, neighbours, threshold, measure="llr", algorithm="chinese-whispers"):
    chosen = sorted(graph[word], key=lambda other: -graph[word][other][measure])[:neighbours]
    ego = nx.Graph()
    ego.add_nodes_from(chosen)
    ego.add_weighted_edges_from(edge for edge in graph.subgraph(chosen).edges(data=measure) if edge[2] >= threshold)
    if algorithm == "chinese-whispers":
        found = aggregate_clusters(chinese_whispers(ego, seed=0)).values()
    else:
        found = nx.community.louvain_communities(ego, seed=0)
        nx.set_node_attributes(ego, {word: i for i, words in enumerate(found) for word in words}, "label")
    clusters = [sorted(words) for words in found if len(words) >= 3]
    senses = pd.DataFrame(
        [(widdows(words), str(nearest_sense(word, words)), ", ".join(words)) for words in clusters],
        columns=["label", "wordnet", "words"],
    )
    columns = {"degree": dict(ego.degree), "cc": nx.clustering(ego), "onnela": nx.clustering(ego, weight="weight")}
    return ego, senses, pd.DataFrame(columns)


def serve(path, port):
    import holoviews as hv
    import panel as pn

    hv.extension("bokeh")
    hv.renderer("bokeh").webgl = False
    graph = pickle.loads(Path(path).read_bytes())

    def view(word, neighbours, threshold, measure, algorithm):
        ego, senses, vertices = induce(graph, word, neighbours, threshold, measure, algorithm)
        marker = pn.pane.Str(f"done {word} {neighbours} {threshold:g} {measure} {algorithm}.")
        network = hv.Graph.from_networkx(ego, nx.spring_layout(ego, seed=0)).opts(node_color="label", cmap="Category20")
        picture = (network * hv.Labels(network.nodes, ["x", "y"], "index")).opts(width=700, height=660)
        tables = (
            pn.widgets.Tabulator(frame, pagination="remote", page_size=10, width=400) for frame in (senses, vertices)
        )
        return pn.Row(picture, pn.Column(marker, *tables))

    def page():
        word = pn.widgets.TextInput(name="Word", value="orange")
        neighbours = pn.widgets.IntInput(name="Neighbours", value=100)
        threshold = pn.widgets.FloatInput(name="Threshold", value=6.63)
        measure = pn.widgets.TextInput(name="Edge weight", value="llr")
        algorithm = pn.widgets.TextInput(name="Algorithm", value="chinese-whispers")
        widgets = (word, neighbours, threshold, measure, algorithm)
        return pn.Row(pn.Column(*widgets, width=200), pn.bind(view, *widgets))

    pn.extension("tabulator")
    pn.serve(page, port=int(port), address="127.0.0.1", websocket_origin=f"127.0.0.1:{port}", show=False)


if __name__ == "__main__":
    serve(*sys.argv[1:])
