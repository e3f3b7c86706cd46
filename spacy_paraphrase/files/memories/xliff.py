"""XLIFF 1.2 and 2, with the marks that Trados, memoQ and Phrase use in place of its states."""

import re
from collections.abc import Iterator
from typing import Any

from .units import FUZZY, UNTRANSLATED, XML_LANG, Languages, Unit, side_codes, squeezed, text_of

Marks = dict[str, str]
#: A source, its target, and the attributes that are the segment's own.
Segment = tuple[Any, Any, Marks]

_FINISHED = ("translated", "final", "signed-off")
_TRADOS = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
_MEMOQ = "{MQXliff}"
_PHRASE_CONFIRMED = "{http://www.memsource.com/mxlf/2.0}confirmed"
_PHRASE_TAG = re.compile(r"\{(?:\d+|[biu_^]+)>|<(?:\d+|[biu_^]+)\}|\{(?:\d+|j)\}")
#: Trados gives each segment a `conf`, and memoQ each unit a `status`.
_STATES = dict.fromkeys(("new", "needs-translation", "notstarted"), UNTRANSLATED) | dict.fromkeys(
    (
        *("initial", "draft", "rejected", "rejectedtranslation", "rejectedsignoff"),
        *("edited", "partiallyedited", "pretranslated", "machinetranslated", "assembledfromfragments"),
    ),
    FUZZY,
)


def xliff_units(elements: list[Any], languages: Languages) -> Iterator[Unit]:
    """XLIFF 1 has texts in the unit and languages on the file; XLIFF 2 in segments and on the root."""
    parent, around, prefix = None, Marks(), ""
    for unit in elements:
        if unit.getparent() is not parent:
            parent, prefix = unit.getparent(), unit.tag[: unit.tag.find("}") + 1]
            around = {key: value for node in [*unit.iterancestors()][::-1] for key, value in node.items()}
        marks = around | dict(unit.items())
        if marks.get("restype") != "x-gettext-domain-header":
            for source, target, own in _segments(unit, prefix):
                yield _unit(source, target, marks | own if own else marks, languages)


def _segments(unit: Any, prefix: str) -> list[Segment]:
    segments: list[Segment] = []
    for segment in [unit] if unit.tag.endswith("trans-unit") else unit.iterchildren(prefix + "segment"):
        parts = {child.tag: child for child in segment[:]}
        target = parts.get(prefix + "target")
        marks = {} if segment is unit else dict(segment.items())
        if target is not None:
            marks.update(target.items())
        marked = len(parts) > 2 and _marked_segments(parts, prefix, marks)
        segments += marked or [(parts.get(prefix + "source"), target, marks)]
    return segments


def _marked_segments(parts: dict[str, Any], prefix: str, marks: Marks) -> list[Segment]:
    """The sentences of an XLIFF 1.2 paragraph, which may be translated only in part, or in another order."""
    sources, targets = (
        {mark.get("mid"): mark for mark in parts[tag].iter(prefix + "mrk") if mark.get("mtype") == "seg"}
        if tag in parts
        else {}
        for tag in (prefix + "seg-source", prefix + "target")
    )
    states = {
        # The half "1 a" of a split segment has its space escaped in `mid`.
        segment.get("id", "").replace(" ", "_x0020_"): {"state": segment.get("conf", "new")}
        for segment in parts.get(_TRADOS + "seg-defs", ())
    }
    if not targets:
        return []
    return [(source, targets.get(mid), marks | states.get(mid, {})) for mid, source in sources.items()]


def _unit(source: Any, target: Any, marks: Marks, languages: Languages) -> Unit:
    source_code, target_code = side_codes(
        marks.get("source-language") or marks.get("srcLang"),
        marks.get("target-language") or marks.get("trgLang") or (target is not None and target.get(XML_LANG)),
        languages,
    )
    texts = {source_code: text_of(source), target_code: text_of(target)}
    if _PHRASE_CONFIRMED in marks:
        texts = {code: _without_phrase_tags(text) for code, text in texts.items()}
    return texts, _problem(marks)


def _without_phrase_tags(text: str) -> str:
    return squeezed(_PHRASE_TAG.sub(lambda tag: " " * (tag[0] == "{j}"), text))


def _problem(marks: Marks) -> str | None:
    if marks.get("translate") == "no":
        return UNTRANSLATED
    if state := (marks.get(_MEMOQ + "status") or marks.get("state") or "").lower():
        if state == "pretranslated" and marks.get(_MEMOQ + "percent") in ("100", "101", "102"):
            return None
        if state in _STATES or state.startswith("needs-"):
            return _STATES.get(state, FUZZY)
    if marks.get("state-qualifier") in ("fuzzy-match", "mt-suggestion"):
        return None if marks.get("approved") == "yes" or state in _FINISHED else FUZZY
    return FUZZY if marks.get(_PHRASE_CONFIRMED) == "0" else None
