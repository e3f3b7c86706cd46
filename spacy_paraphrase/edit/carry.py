"""Carrying a Doc's annotations over to its rewritten text."""

import re
from collections.abc import Collection, Iterator
from copy import deepcopy
from itertools import groupby
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from .alignment import Alignment, Change, Range
from .text import text_of

_WORD_ATTRIBUTES: list[int | str] = ["TAG", "POS", "MORPH", "LEMMA"]
#: Features that belong to a word and not to its place, so that its replacement may have others.
_LEXICAL_FEATURES = ("Gender", "Animacy", "Reading", "Inflection")
#: The name of a field whose number may be a place in the text.
POSITION_NAME = re.compile(r"(?:^|_)(?:start|begin|end|from|to|offsets?|pos|position|span)(?:$|_)", re.I)


def labels(doc: Doc, ignored: Collection[str]) -> Iterator[Span]:
    """The entities, and the spans of every group but the ignored ones."""
    yield from doc.ents
    for name, group in doc.spans.items():
        if name not in ignored:
            yield from group


def carry(old: Doc, new: Doc, alignment: Alignment, ignored: Collection[str]) -> None:
    """Annotate `new` with all that is still true of it. `ignored` names span groups to leave behind."""
    new.cats = dict(old.cats)
    if not len(old):
        return
    sources, targets, replaced = _pair_tokens(old, new, alignment)
    _carry_words(old, new, sources, targets, replaced)
    if len(sources) == len(old) == len(new) and old.has_annotation("DEP"):
        new.from_array(["HEAD", "DEP"], _values(old, new, ["HEAD", "DEP"]))
    elif old.has_annotation("SENT_START"):
        _carry_sentences(old, new, alignment, sources, targets)
    if old.has_annotation("ENT_IOB"):
        _carry_entities(old, new, alignment)
    for name, group in old.spans.items():
        if name not in ignored:
            spans = [moved for span in group if (moved := _follow(span, new, alignment)) is not None]
            new.spans[name] = SpanGroup(new, name=group.name, attrs=deepcopy(group.attrs), spans=spans)
    if data := _lasting_data(old):
        same = {old[i].idx: new[j].idx for i, j in zip(sources, targets, strict=True) if i not in replaced}
        _carry_user_data(new, alignment, data, same)


def _extents(doc: Doc) -> list[Range]:
    return [(start, start + length) for start, length in doc.to_array(["IDX", "LENGTH"]).tolist()]


def _pair_tokens(old: Doc, new: Doc, alignment: Alignment) -> tuple[list[int], list[int], set[int]]:
    """Old and new tokens that play the same part, and the old ones among them that became another word."""
    new_tokens = {extent: index for index, extent in enumerate(_extents(new))}
    sources, targets, replaced = [], [], set()
    following = 0
    for index, (start, end) in enumerate(_extents(old)):
        while following < len(alignment.ends) and alignment.ends[following] <= start:
            following += 1
        extent: Range | None
        if following == len(alignment.ends) or end <= alignment.starts[following]:
            extent = start + alignment.shifts[following], end + alignment.shifts[following]
        elif _is_one_word(old, alignment.changes[following]):
            extent = alignment.follow(start, end)
            if extent and alignment.new[extent[0] : extent[1]] != alignment.old[start:end]:
                replaced.add(index)
        else:
            continue
        if extent in new_tokens:
            sources.append(index)
            targets.append(new_tokens[extent])
    return sources, targets, replaced


def _is_one_word(doc: Doc, change: Change) -> bool:
    span = doc.char_span(change.start, change.end)
    return span is not None and len(span) == 1 and not change.moves


def _values(old: Doc, new: Doc, attributes: list[int | str]) -> Any:
    """The attributes of `old`, whose strings the vocabulary of `new` then knows."""
    values = old.to_array(attributes)
    if old.vocab is not new.vocab:
        named = [column for column, name in enumerate(attributes) if name != "HEAD"]
        for key in np.unique(values[:, named]).tolist():
            new.vocab.strings.add(old.vocab.strings[key])
    return values


def _carry_words(old: Doc, new: Doc, sources: list[int], targets: list[int], replaced: set[int]) -> None:
    known = _values(old, new, _WORD_ATTRIBUTES)
    # Some tokenisers tag as they split, and what they say of the new words is not stale.
    values: Any = new.to_array(_WORD_ATTRIBUTES)
    for source, target in zip(sources, targets, strict=True):
        if source in replaced:
            known[source, values[target] != 0] = 0
            known[source, _WORD_ATTRIBUTES.index("LEMMA")] = 0
            if any(name in _LEXICAL_FEATURES for name in old[source].morph.to_dict()):
                known[source, _WORD_ATTRIBUTES.index("MORPH")] = 0
    values[targets] = np.where(known[sources] != 0, known[sources], values[targets])
    new.from_array(_WORD_ATTRIBUTES, values)


def _carry_sentences(
    old: Doc, new: Doc, alignment: Alignment, sources: list[int], targets: list[int]
) -> None:
    known = old.to_array("SENT_START").astype(np.int64)
    values: Any = np.full(len(new), -1 if known.all() else 0, np.int64)
    values[targets] = known[sources]
    starts = [old[index].idx for index in np.flatnonzero(known == 1).tolist()]
    # A start inside reworded text has no one place.
    moved = [left for left, right in (alignment.around(start, start) for start in starts) if left == right]
    values[np.searchsorted(new.to_array("IDX"), moved, side="right") - 1] = 1
    new.from_array(["SENT_START"], values.astype(np.uint64))


def _follow(span: Span, new: Doc, alignment: Alignment) -> Span | None:
    extent = alignment.follow(span.start_char, span.end_char)
    if extent is None:
        return None
    return new.char_span(*extent, label=span.label_, kb_id=span.kb_id_, span_id=span.id_)


def _carry_entities(old: Doc, new: Doc, alignment: Alignment) -> None:
    entities: list[Span] = []
    unknown: list[Span] = []
    for entity in old.ents:
        moved = _follow(entity, new, alignment)
        if moved is None:
            unknown.append(entity)
        else:
            entities.append(moved)
    for missing, run in groupby(old, key=lambda token: token.ent_iob == 0):
        if missing:
            tokens = list(run)
            unknown.append(old[tokens[0].i : tokens[-1].i + 1])
    # Where an entity was lost, "no entity here" would be a wrong label: those tokens get none.
    unlabelled: set[int] = set()
    for span in unknown:
        place = new.char_span(*alignment.around(span.start_char, span.end_char), alignment_mode="expand")
        unlabelled.update(range(place.start, place.end) if place else ())
    unlabelled.difference_update(index for entity in entities for index in range(entity.start, entity.end))
    new.set_ents(entities, missing=[new[index : index + 1] for index in unlabelled], default="outside")


def _carry_user_data(new: Doc, alignment: Alignment, data: dict[Any, Any], tokens: dict[int, int]) -> None:
    target: dict[Any, Any] = new.user_data
    for key, value in data.items():
        if not _is_extension(key) or key[2] is None:
            target[key] = deepcopy(value)
        elif key[3] is None:
            if key[2] in tokens:
                target[(*key[:2], tokens[key[2]], None)] = deepcopy(value)
        elif extent := alignment.follow(key[2], key[3]):
            target[(*key[:2], *extent)] = deepcopy(value)


def _lasting_data(doc: Doc) -> dict[Any, Any]:
    data: dict[Any, Any] = doc.user_data
    return {
        key: value for key, value in data.items() if _lasts(key[1] if _is_extension(key) else key, value, doc)
    }


def _is_extension(key: Any) -> bool:
    return isinstance(key, tuple) and len(key) == 4 and key[0] == "._."


def _lasts(name: Any, value: Any, doc: Doc) -> bool:
    """Whether a value is plain data that holds no offset and does not go by token."""
    if isinstance(value, dict):
        return all(_lasts(key, item, doc) for key, item in value.items())
    if isinstance(value, list | tuple):
        return not 1 < len(value) == len(doc) and all(
            type(item) is not int and _lasts(name, item, doc) for item in value
        )
    if type(value) is int and POSITION_NAME.search(str(name)):
        return not 0 <= value <= len(text_of(doc))
    return value is None or isinstance(value, str | int | float)
