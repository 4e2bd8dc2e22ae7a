"""Entries for dictionary systems: OASIS DMLex 1.0 as XML, and as NVH."""

from collections.abc import Iterator, Sequence

from lxml import etree
from lxml.builder import ElementMaker

from wsi_explorer.entries.entry import EntrySense
from wsi_explorer.errors import SettingsError
from wsi_explorer.export.sheets import Sheet, printable
from wsi_explorer.induction.examples import Citation

NAMESPACE = "http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"


def _headed(sheets: Sequence[Sheet]) -> Iterator[tuple[Sheet, int | None]]:
    """Each sheet, with a homograph number if another has its headword and part of speech."""
    places: dict[str, list[int]] = {}
    for place, sheet in enumerate(sheets):
        places.setdefault(sheet.title, []).append(place)
    for place, sheet in enumerate(sheets):
        yield sheet, places[sheet.title].index(place) + 1 if places[sheet.title][1:] else None


def _examples(sense: EntrySense) -> list[Citation]:
    return list({printable(each.text): each for each in sense.examples if printable(each.text)}.values())


def dmlex(sheets: Sequence[Sheet]) -> bytes:
    make = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})
    if len(languages := {sheet.entry.language for sheet in sheets}) > 1:
        raise SettingsError(
            f"A DMLex file has one language, and these entries have {len(languages)}. Export them apart."
        )
    root = make.lexicographicResource(title="WSI Explorer entries", langCode=next(iter(languages), "und"))
    for number, (sheet, homograph) in enumerate(_headed(sheets), 1):
        entry = make.entry(
            make.headword(printable(sheet.entry.lemma)), make.partOfSpeech({"tag": sheet.entry.pos}), id=f"e{number}"
        )
        entry.attrib.update({"homographNumber": str(homograph)} if homograph else {})
        for sense in sheet.entry.senses:
            element = make.sense(make.indicator(printable(sense.label)), id=f"e{number}-s{sense.id}")
            if definition := printable(sense.definition):
                element.append(make.definition(make.text(definition)))
            for example in _examples(sense):
                source = {"sourceIdentity": printable(example.source)} if example.source else {}
                element.append(make.example(make.text(printable(example.text)), source))
            entry.append(element)
        root.extend([etree.Comment(f" {sheet.provenance.replace('--', '- -').replace('--', '- -')} "), entry])
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def nvh(sheets: Sequence[Sheet]) -> bytes:
    """Entries are at the top level, as Lexonomy imports them."""

    def lines() -> Iterator[tuple[int, str, str]]:
        for sheet, homograph in _headed(sheets):
            yield 0, "entry", sheet.entry.lemma
            yield 1, "homographNumber", str(homograph or "")
            yield 1, "partOfSpeech", sheet.entry.pos
            for sense in sheet.entry.senses:
                yield 1, "sense", str(sense.id)
                yield 2, "indicator", sense.label
                yield 2, "definition", sense.definition
                for example in _examples(sense):
                    yield 2, "example", example.text
                    yield 3, "sourceIdentity", example.source

    comments = [f"# {line}\n" for line in dict.fromkeys(sheet.provenance for sheet in sheets) if line]
    body = (f"{'  ' * depth}{name}: {text}\n" for depth, name, value in lines() if (text := printable(value)))
    return "".join((*comments, *body)).encode()
