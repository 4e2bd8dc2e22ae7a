"""Exact answers on small graphs, and agreement with other implementations."""

import subprocess
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from graphs import as_sets, planted, random_graph, sets, weighted
from sklearn.cluster import DBSCAN, AffinityPropagation

import wsi_explorer as wsi
from wsi_explorer.arrays import groups
from wsi_explorer.clustering.hyperlex import _centrality
from wsi_explorer.clustering.squat import patterns
from wsi_explorer.clustering.trees import heaviest_forest

THESIS = weighted(
    "r-s 3, r-t 2, r-u 1, r-v 1, r-w 2, r-x 2, s-t 1, s-u 2, s-v 2, s-w 2, t-v 1, t-w 2, t-x 1, u-v 1, v-w 1, w-x 4"
)
# Two 4-cliques that share the word x.
BOW_TIE = nx.Graph([*combinations("abcx", 2), *combinations("defx", 2)])
BRIDGED = weighted("a-b 5, a-c 4, b-c 3, d-e 5, d-f 4, e-f 3, c-d 1")


def found(graph, algorithm, **settings):
    return as_sets(wsi.cluster(graph, algorithm, **settings))


def senses(graph, word, algorithm, **settings):
    return as_sets(sense.words for sense in wsi.induce(graph, word, algorithm=algorithm, **settings).senses)


def named(graph, labels):
    return as_sets(np.array(sorted(graph))[members] for members in groups(labels))


def test_maxmax_worked_example():
    assert found(THESIS, "maxmax") == sets("rstuv twx")


def test_maxmax_on_equal_weights_gives_components():
    graph = nx.relabel_nodes(nx.gnp_random_graph(40, 0.04, 1), str)
    assert found(graph, "maxmax") == as_sets(nx.connected_components(graph))


@pytest.mark.parametrize("n", range(3, 101))
def test_maxmax_separates_bipartite_cliques(n):
    graph = nx.disjoint_union(nx.complete_graph(n), nx.complete_graph(n))
    graph.add_weighted_edges_from((v, v + n, 0.5) for v in range(n))
    assert found(graph, "maxmax") == as_sets([map(str, range(n)), map(str, range(n, 2 * n))])


def test_maxmax_has_no_recursion():
    path = nx.Graph((v, v + 1, {"weight": v + 1}) for v in range(20_000))
    assert len(wsi.cluster(path, "maxmax")) == 1


def test_maxmax_clusters_conditional_like_frequency():
    graph = random_graph(5, whole=True)
    assert found(graph, "maxmax", measure="conditional") == found(graph, "maxmax", measure="frequency")


@pytest.mark.parametrize("seed", range(6))
def test_maxmax_against_networkx(seed):
    graph = random_graph(seed, directed=seed % 2, whole=True)
    digraph = nx.DiGraph()
    digraph.add_nodes_from(graph)
    for v in graph:
        top = max((data["weight"] for data in graph[v].values()), default=0)
        digraph.add_edges_from((u, v) for u in graph[v] if graph[v][u]["weight"] == top)
    dag = nx.condensation(digraph)
    roots = [min(dag.nodes[part]["members"]) for part in dag if not dag.in_degree(part)]
    assert found(graph, "maxmax") == as_sets({root} | nx.descendants(digraph, root) for root in roots)


@pytest.mark.parametrize(
    "algorithm",
    ["tie-merge", "maxmax", "chinese-whispers", "mcl", "louvain", "link", "collocations", "affinity-propagation"],
)
def test_a_weak_bridge_is_cut(algorithm):
    assert found(BRIDGED, algorithm) == sets("abc def")


@pytest.mark.parametrize("algorithm", ["cliques", "link", "watset", "semclu", "collocations"])
def test_soft_methods_share_the_ambiguous_word(algorithm):
    assert found(BOW_TIE, algorithm) == sets("abcx defx")


@pytest.mark.parametrize("weighting", ["top", "linear", "log"])
def test_chinese_whispers_stops_where_no_word_would_move(weighting):
    graph = planted(1)
    scale = {"top": lambda k: 1, "linear": lambda k: k, "log": lambda k: np.log2(k + 1)}[weighting]
    clusters = wsi.cluster(graph, "chinese-whispers", weighting=weighting)
    for v in graph:
        votes = [sum(graph[v][u]["weight"] / scale(len(graph[u])) for u in graph[v] if u in c) for c in clusters]
        assert v in clusters[np.argmax(votes)]


def test_chinese_whispers_varies_by_seed_and_runs_keep_the_most_clusters():
    ring = nx.ring_of_cliques(6, 3)
    counts = {len(wsi.cluster(ring, "chinese-whispers", seed=seed)) for seed in range(30)}
    assert len(counts) > 1
    assert len(wsi.cluster(ring, "chinese-whispers", runs=30)) == max(counts)


@pytest.mark.parametrize("inflation", [1.4, 2.0, 3.0])
@pytest.mark.parametrize("graph", [planted(0), planted(1, 6, 20), random_graph(7, 60, 0.08), THESIS])
def test_mcl_against_van_dongens_program(program, write, graph, inflation):
    edges = write("".join(f"{a}\t{b}\t{weight}\n" for a, b, weight in graph.edges(data="weight")))
    command = [program("mcl"), edges, "--abc", "-I", str(inflation), "-o", "-"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert found(edges, "mcl", inflation=inflation) == as_sets(map(str.split, lines))


@pytest.mark.parametrize("resolution", [0.5, 1, 2])
def test_louvain_is_as_modular_as_networkx(resolution):
    graph = random_graph(8, 150, 0.05)
    theirs = nx.community.louvain_communities(graph, resolution=resolution, seed=0)
    ours = wsi.cluster(graph, "louvain", resolution=resolution)
    scores = [nx.community.modularity(graph, clusters, resolution=resolution) for clusters in (ours, theirs)]
    assert scores[0] > scores[1] - 0.02


def test_components_follow_the_threshold():
    assert found(BRIDGED, "components", threshold=1) == sets("abcdef")
    assert found(BRIDGED, "components", threshold=1.1) == sets("abc def")


def test_cliques_against_networkx():
    graph = random_graph(9, 40, 0.3)
    assert found(graph, "cliques") == as_sets(nx.find_cliques(graph))


def test_cliques_stop_at_their_bound():
    three_to_the_twenty = nx.complete_multipartite_graph(*[3] * 20)
    with pytest.warns(UserWarning, match="Bound reached"):
        assert len(wsi.cluster(three_to_the_twenty, "cliques", max_cliques=50)) == 50


def test_curvature_removes_the_bridge_word_and_lets_it_back():
    assert found(BOW_TIE, "curvature", cutoff=0.4) == sets("abcdefx")  # x has 6 of 15 triangles
    assert found(BOW_TIE, "curvature", cutoff=0.5) == sets("abcx defx")
    assert found(BOW_TIE, "curvature", cutoff=0.5, links=4) == sets("abc def")


def test_percolation():
    curve = wsi.percolation(BOW_TIE)
    assert curve.loc[[0.4, 0.45], "largest"].tolist() == pytest.approx([1, 3 / 7])
    assert curve.loc[[0.4, 0.45], "clusters"].tolist() == [1, 2]


def test_swcc_keeps_the_neighbours_more_cohesive_than_the_target():
    graph = nx.Graph(BOW_TIE)
    graph.add_edges_from([("x", "g"), ("g", "a"), *(("g", leaf) for leaf in "12345")])
    assert senses(graph, "x", "swcc") == sets("abc def")
    assert senses(graph, "x", "swcc", attach=True) == sets("abcg def")


def test_hyperlex_hangs_words_from_hubs():
    graph = weighted("h-a 3, h-b 3, h-c 3, h-d 1, k-e 3, k-f 3, k-g 3, d-e 2, c-z 1")
    assert found(graph, "hyperlex") == sets("habcz kdefg")


def test_hub_rankings_against_networkx():
    graph = random_graph(10)
    matrix = nx.to_scipy_sparse_array(graph)
    for kind, theirs in (("pagerank", nx.pagerank(graph, tol=1e-10)), ("hits", nx.hits(graph)[0])):
        ours = _centrality(matrix, kind)
        assert ours / ours.sum() == pytest.approx(list(theirs.values()), abs=1e-6)


def test_spanning_forest_against_networkx():
    graph = random_graph(11, 50, 0.06)
    ours = heaviest_forest(nx.to_scipy_sparse_array(graph)).sum() / 2
    assert ours == pytest.approx(nx.maximum_spanning_tree(graph).size("weight"))


def test_edge_hyperlex_attaches_the_pairs_left_over():
    assert found(BOW_TIE, "edge-hyperlex", hub_degree=4) == sets("abcx defx")


def test_b_mst_skips_a_cut_that_would_unbalance():
    ring = weighted("a-b 2, b-c 9, c-d 8, d-e 3, e-f 7, f-g 6, g-h 5, h-a 1, a-z 9")
    assert found(ring, "b-mst", parts=2) == sets("abcd efgh")


def test_squat_patterns_and_clusters():
    graph = random_graph(12, p=0.3)
    triangles, squares, _ = patterns(nx.to_scipy_sparse_array(graph))
    assert triangles == pytest.approx(list(nx.clustering(graph).values()))
    assert squares == pytest.approx(list(nx.square_clustering(graph).values()))
    diamond = nx.Graph(["ab", "ac", "ad", "bc", "bd"])
    assert patterns(nx.to_scipy_sparse_array(diamond))[2] == pytest.approx([1 / 3, 1 / 3, 0, 0])
    assert found(BOW_TIE, "squat", cutoff=0.5) == sets("abc def")


def test_dbscan_against_scikit_learn():
    graph = planted(2)
    weights = nx.to_numpy_array(graph, sorted(graph))
    distance = (1 - weights / weights.max()) * (1 - np.eye(len(weights)))
    labels = DBSCAN(0.2, min_samples=4, metric="precomputed").fit_predict(distance)
    assert -1 in labels and found(graph, "dbscan", eps=0.2, min_points=3) == named(graph, labels)


def test_k_medoids_finds_the_best_medoids():
    graph = planted(3, 3, 6)
    weights = nx.to_numpy_array(graph, sorted(graph))
    closeness = weights / weights.max() + np.eye(len(weights))
    best = closeness[list(max(combinations(range(18), 3), key=lambda m: closeness[list(m)].max(axis=0).sum()))]
    assert found(graph, "k-medoids", medoids=3) == named(graph, np.where(best.any(axis=0), best.argmax(axis=0), -1))


def test_affinity_propagation_on_points():
    points = np.random.default_rng(0).normal(size=(30, 2)) + np.repeat([[0, 0], [9, 0], [0, 9]], 10, axis=0)
    similarity = 20 - np.linalg.norm(points[:, None] - points, axis=2)
    graph = nx.relabel_nodes(nx.from_numpy_array(similarity * (1 - np.eye(30))), lambda v: f"p{v:02}")
    labels = AffinityPropagation(affinity="precomputed", random_state=0).fit_predict(similarity)
    assert found(graph, "affinity-propagation", preference=0.5) == named(graph, labels)


def test_fuzzy_synsets_degrees_sum_to_one(bank):
    result = wsi.induce(bank, "bank", algorithm="fuzzy-synsets", min_size=1)
    assert sorted(len(sense.words) for sense in result.senses) == [1, 4, 4]
    loose = wsi.induce(random_graph(13, p=0.3), "w001", algorithm="fuzzy-synsets", min_size=1)
    for word in loose.vertices.index:
        assert sum(sense.degrees.get(word, 0) for sense in loose.senses) == pytest.approx(1)


def test_iterative_mcl_finds_a_sense_outside_its_first_window(bank):
    for word in ("money", "loan", "credit", "fund"):
        bank["bank"][word]["weight"] = 1
    assert len(senses(bank, "bank", "mcl-iterative", window=5)) == 2
    assert senses(bank, "bank", "mcl-iterative", window=5, stop=0.5) == as_sets([["river", "shore", "stream", "lake"]])


def test_hypergraph_needs_and_uses_contexts(write, bank):
    with pytest.raises(wsi.SettingsError, match="built with its contexts"):
        wsi.induce(bank, "bank", algorithm="hypergraph")
    text = "We ate oranges, lemons, limes and plums.\nWe saw oranges, ships, cars and trains.\nWe saw plums and ships."
    graph = wsi.build(write(text, "text.txt"))
    expected = as_sets([["lemon", "lime", "plum"], ["ship", "car", "train"]])
    assert senses(graph, "orange", "hypergraph", measure="frequency") == expected


def test_tie_merge_depends_only_on_the_order_of_weights():
    graph = planted(4)
    squared = nx.Graph((a, b, {"weight": weight**3 / 1000}) for a, b, weight in graph.edges(data="weight"))
    assert found(graph, "tie-merge") == found(squared, "tie-merge") == named(graph, np.arange(48) // 12)


def test_tie_merge_levels_nest():
    graph = random_graph(14, 80, 0.08)
    levels = [wsi.cluster(graph, "tie-merge", granularity=level) for level in (10, 26, 45)]
    assert len(levels[0]) < len(levels[2])
    for coarse, fine in pairwise(levels):
        assert all(any(part <= whole for whole in coarse) for part in fine)


def test_tie_merge_keeps_an_unweighted_clique_whole():
    assert len(wsi.cluster(nx.complete_graph(60), "tie-merge")) == 1
