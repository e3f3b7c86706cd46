"""XLIFF 1.2 and 2, with the marks that Trados, memoQ and Phrase use in place of its states."""

import re
from collections.abc import Iterator
from typing import Any

from .units import FUZZY, UNTRANSLATED, XML_LANG, Languages, Unit, side_codes, squeezed, text_of

Marks = dict[str, str]
#: A source, its target, and the attributes that apply to them.
Segment = tuple[Any, Any, Marks]
#: What the elements around a unit say: its source language, its target language, and `translate`.
Around = tuple[str | None, str | None, str]

_FINISHED = ("translated", "final", "signed-off")
_TRADOS = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
_MEMOQ_STATUS, _MEMOQ_PERCENT = "{MQXliff}status", "{MQXliff}percent"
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


class _Tags:
    """The names of elements in a file's namespace."""

    def __init__(self, unit: Any) -> None:
        prefix = unit.tag[: unit.tag.find("}") + 1]
        self.source, self.target, self.segment = prefix + "source", prefix + "target", prefix + "segment"
        self.seg_source, self.mrk = prefix + "seg-source", prefix + "mrk"
        self.is_version_1 = unit.tag.endswith("trans-unit")


def xliff_units(elements: list[Any], languages: Languages) -> Iterator[Unit]:
    """XLIFF 1 has texts in the unit and languages on the file; XLIFF 2 in segments and on the root."""
    tags = _Tags(elements[0])
    known: dict[Any, Around] = {None: (None, None, "yes")}
    for unit in elements:
        source_tag, target_tag, translate = _around(unit.getparent(), known)
        marks = dict(unit.items())
        if marks.get("restype") == "x-gettext-domain-header":
            continue
        marks.setdefault("translate", translate)
        for source, target, own in _segments(unit, marks, tags):
            own_tag = target_tag or (None if target is None else target.get(XML_LANG))
            source_code, target_code = side_codes(source_tag, own_tag, languages)
            texts = {source_code: text_of(source), target_code: text_of(target)}
            if _PHRASE_CONFIRMED in own:
                texts = {code: _without_phrase_tags(text) for code, text in texts.items()}
            yield texts, _problem(own)


def _around(node: Any, known: dict[Any, Around]) -> Around:
    if node not in known:
        source, target, translate = _around(node.getparent(), known)
        for name, value in node.items():
            if name in ("source-language", "srcLang"):
                source = value
            elif name in ("target-language", "trgLang"):
                target = value
            elif name == "translate":
                translate = value
        known[node] = source, target, translate
    return known[node]


def _segments(unit: Any, marks: Marks, tags: _Tags) -> list[Segment]:
    if tags.is_version_1:
        return _sides(unit, marks, tags)
    segments = unit.iterchildren(tags.segment)
    return [found for segment in segments for found in _sides(segment, marks | dict(segment.items()), tags)]


def _sides(holder: Any, marks: Marks, tags: _Tags) -> list[Segment]:
    parts = {child.tag: child for child in holder[:]}
    if (target := parts.get(tags.target)) is not None:
        marks.update(target.items())
    marked = tags.seg_source in parts and _marked_segments(parts, marks, tags)
    return marked or [(parts.get(tags.source), target, marks)]


def _marked_segments(parts: dict[str, Any], marks: Marks, tags: _Tags) -> list[Segment]:
    """The sentences of an XLIFF 1.2 paragraph, which may be translated only in part, or in another order."""
    sources, targets = (
        {mark.get("mid"): mark for mark in parts[tag].iter(tags.mrk) if mark.get("mtype") == "seg"}
        if tag in parts
        else {}
        for tag in (tags.seg_source, tags.target)
    )
    if not targets:
        return []
    states = {
        # The half "1 a" of a split segment has its space escaped in `mid`.
        segment.get("id", "").replace(" ", "_x0020_"): {"state": segment.get("conf", "new")}
        for segment in parts.get(_TRADOS + "seg-defs", ())
    }
    return [(source, targets.get(mid), marks | states.get(mid, {})) for mid, source in sources.items()]


def _without_phrase_tags(text: str) -> str:
    return squeezed(_PHRASE_TAG.sub(lambda tag: " " * (tag[0] == "{j}"), text))


def _problem(marks: Marks) -> str | None:
    if marks.get("translate") == "no":
        return UNTRANSLATED
    state = (marks.get(_MEMOQ_STATUS) or marks.get("state") or "").lower()
    if state and state not in _FINISHED:
        if state == "pretranslated" and marks.get(_MEMOQ_PERCENT) in ("100", "101", "102"):
            return None
        if state in _STATES or state.startswith("needs-"):
            return _STATES.get(state, FUZZY)
    if marks.get("state-qualifier") in ("fuzzy-match", "mt-suggestion"):
        return None if marks.get("approved") == "yes" or state in _FINISHED else FUZZY
    return FUZZY if marks.get(_PHRASE_CONFIRMED) == "0" else None
