"""TMX."""

from collections.abc import Iterator
from typing import Any

from ..language_names import base_code
from .units import XML_LANG, Unit, text_of


def tmx_units(elements: list[Any]) -> Iterator[Unit]:
    """Of two variants of a language, such as en-GB and en-US, the first with a text counts."""
    for element in elements:
        texts: dict[str, str] = {}
        for variant in element[:]:
            if tag := variant.get(XML_LANG) or variant.get("lang"):
                code = base_code(tag)
                for child in variant[:]:
                    if child.tag.endswith("seg") and not texts.get(code):
                        texts[code] = text_of(child)
        yield texts, None
