"""Networks for Gephi, with senses, coefficients, positions and colours."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wsi_explorer.export.sheets import Sheet, printable
from wsi_explorer.induction.result import Induction
from wsi_explorer.network import arcs, edges

if TYPE_CHECKING:
    import networkx as nx


def _network(sheets: Sequence[Sheet], nested: bool) -> "nx.Graph[str]":
    """Several entries lie side by side. Colours have no alpha, since Gephi Lite ignores those that do."""
    import networkx as nx

    directed = all(isinstance(sheet.item, Induction) and sheet.item.network.directed for sheet in sheets)
    graph: nx.Graph[str] = nx.DiGraph() if directed else nx.Graph()
    graph.graph["name"] = " | ".join(f"{printable(sheet.title)}: {sheet.provenance}" for sheet in sheets)
    for number, sheet in enumerate(sheets):
        scene = sheet.scene
        ids = [f"{number + 1}:" * (len(sheets) > 1) + printable(item) for item in scene.subject.items]
        for name, vertex, (x, y), paint in zip(
            ids, sheet.vertices, scene.positions.tolist(), scene.paint(scene.home), strict=False
        ):
            look: dict[str, Any] = {"color": dict(zip("rgb", bytes.fromhex(paint[1:]), strict=True)), "size": 10.0}
            look["position"] = {"x": x + 800 * (number % 5), "y": y - 800 * (number // 5), "z": 0.0}
            plain = {key: printable(value) if isinstance(value, str) else value for key, value in vertex.items()}
            plain |= {"label": plain.pop("word"), "target": printable(sheet.entry.lemma)}
            graph.add_node(name, **plain, **({"viz": look} if nested else look["color"] | look["position"]))
        found = (
            arcs(sheet.item.network.matrix)
            if directed and isinstance(sheet.item, Induction)
            else edges(scene.subject.matrix)
        )
        graph.add_weighted_edges_from(
            (ids[a], ids[b], weight) for a, b, weight in zip(*(each.tolist() for each in found), strict=True)
        )
    return graph


def graphml(sheets: Sequence[Sheet]) -> bytes:
    import networkx as nx

    nx.write_graphml(
        _network(sheets, nested=False), stream := io.BytesIO(), infer_numeric_types=True, named_key_ids=False
    )
    return stream.getvalue()


def gexf(sheets: Sequence[Sheet]) -> bytes:
    import networkx as nx
    from lxml import etree

    root = etree.fromstring("\n".join(nx.generate_gexf(_network(sheets, nested=True))))
    for colour in root.iter("{*}color"):
        colour.attrib.pop("a", "")
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8")
