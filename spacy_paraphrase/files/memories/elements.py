"""The unit elements of an XML file, a few at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...errors import ParaphraseError
from ..streams import error_at, read_blocks
from .units import local_name

#: A unit is held whole in memory, so these bound what a file can take.
MAX_UNIT_BYTES = 64 << 20
MAX_UNIT_TAGS = 500_000


def unit_batches(path: Path) -> Iterator[list[Any]]:
    """Runs of units, thrown away after use. libxml2 limits nesting and the expansion of entities."""
    from lxml import etree

    parser = etree.XMLPullParser(
        tag=("{*}tu", "{*}trans-unit", "{*}unit"),
        resolve_entities="internal",
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
        # Trados embeds the whole source document as one text. An older libxml2 would drop every limit.
        huge_tree=etree.LIBXML_VERSION >= (2, 13),
    )
    size = tags = 0
    try:
        for block in read_blocks(path):
            parser.feed(block)
            size, tags = size + len(block), tags + block.count(b"<") + block.count(b"=")
            if elements := [element for _, element in parser.read_events()]:
                yield elements
                size = tags = 0
                # lxml frees a node at once only if nothing refers to it.
                del elements[:-1]
                _discard_before(elements[0])
            if size > MAX_UNIT_BYTES or tags > MAX_UNIT_TAGS:
                raise ParaphraseError(
                    f"{path} passes the limit of {MAX_UNIT_BYTES >> 20} MB, or {MAX_UNIT_TAGS:,} tags and "
                    "attributes, with no end of a unit."
                )
        root = parser.close()
    except etree.XMLSyntaxError as error:
        raise error_at(path, error.lineno or 1, f"not valid XML, or past a limit: {error.msg}") from error
    if local_name(root) not in ("tmx", "xliff"):
        raise ParaphraseError(f"{path} is neither TMX nor XLIFF: its root element is <{local_name(root)}>.")


def _discard_before(element: Any) -> None:
    while (parent := element.getparent()) is not None:
        del parent[: parent.index(element)]
        element = parent
