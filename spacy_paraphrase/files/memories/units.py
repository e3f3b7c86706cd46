"""What the formats share: a unit, the languages of its sides, and its text without inline tags."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..language_names import base_code
from ..streams import MAX_LINE

#: The collection's language and the pivot.
Languages = tuple[str, str]
#: Texts by language, and why the unit is not to be used.
Unit = tuple[dict[str, str], str | None]

UNTRANSLATED, FUZZY = "untranslated", "fuzzy"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

#: Inline elements that hold the source document's markup, not text.
_CODES = {"bpt", "ept", "it", "ph", "ut"}
_MARKUP = re.compile(r"</?[A-Za-z][\w:-]*(?:\s[^<>]*)?/?>")
#: Tags that stand between words: HTML's breaks and blocks, Word's break and tab, memoQ's white space.
_GAP = re.compile(
    r"</?(?:(?:w:)?br|(?:w:)?tab|p|div|li|t[dh]|h[1-6])(?:\s[^<>]*)?/?>"
    r'|<mq:ch val="(?:\s+|\\[nt]|&#\w+;)"\s*/>',
    re.IGNORECASE,
)
_GAP_TYPES = {"lb", "pb", "x-br", "x-tab"}
_ENTITY = re.compile(r"&#?\w{1,10};")


@lru_cache(maxsize=256)
def side_codes(source: str | None, target: str | None, languages: Languages) -> Languages:
    """The codes of a source and a target. A side that the file does not name gets a language left over."""
    named = [base_code(tag or "") for tag in (source, target)]
    free = (code for code in languages if code not in named)
    return named[0] or next(free, ""), named[1] or next(free, "")


def squeezed(text: str) -> str:
    """With single spaces. An over-long text will be skipped, and its words could fill the memory."""
    return text if len(text) > MAX_LINE else " ".join(text.split())


def plain(text: str) -> str:
    """Text without the HTML that was written into it, on one line."""
    if len(text) > MAX_LINE:
        return text
    if "&" in text or "<" in text:
        text = _ENTITY.sub(lambda match: html.unescape(match[0]), _MARKUP.sub("", _GAP.sub(" ", text)))
    elif "\n" not in text and "\t" not in text:
        return text.strip()
    return squeezed(text)


def text_of(element: Any) -> str:
    if element is None:
        return ""
    return plain(squeezed("".join(_pieces(element))) if len(element) else element.text or "")


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _pieces(element: Any) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if _is_gap(child):
            yield " "
        if local_name(child) not in _CODES and not _is_deletion(child):
            yield from _pieces(child)
        yield child.tail or ""


def _is_gap(element: Any) -> bool:
    return (
        (element.get("ctype") or element.get("type")) in _GAP_TYPES
        or element.get("subType") in ("xlf:lb", "xlf:pb")
        or (element.get("equiv-text") or element.get("equiv") or "").isspace()
        or bool(_GAP.search(element.text or ""))
    )


def _is_deletion(element: Any) -> bool:
    """A tracked change of Trados or memoQ."""
    return element.get("mtype") == "x-sdl-deleted" or element.get("{MQXliff}tctype") == "del"
