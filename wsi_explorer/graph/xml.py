"""Parsing XML without ever reaching the file system or the network."""

from pathlib import Path

from lxml import etree

from wsi_explorer.errors import FileError
from wsi_explorer.files import whole_bytes

Element = etree._Element


def read_xml(path: Path) -> Element:
    """The root of a well-formed file. An entity that points outside the file is an error."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(whole_bytes(path), parser)
    except etree.XMLSyntaxError as error:
        raise FileError(f"{path.name} is not well-formed XML: {error.msg}. Mend it or leave it out.") from None


def tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
