"""Labelled text as JSON records, in the shapes that spaCy and annotation tools write."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..edit.alignment import Alignment, Range
from ..edit.carry import POSITION_NAME
from ..errors import ParaphraseError

Record = dict[str, Any]

#: Without case and underscores.
_OFFSET_KEYS = (
    ("start", "end"),
    ("begin", "end"),
    ("startoffset", "endoffset"),
    ("beginoffset", "endoffset"),
    ("startchar", "endchar"),
    ("charstart", "charend"),
    ("offset", "length"),
    ("start", "length"),
)
#: The fields under which two bare numbers are a span.
_SPAN_LISTS = ("ents", "entities", "spans")
_OFFSET_FIELDS = (*_SPAN_LISTS, "span", "offsets")
_LABEL_KEYS = ("label", "type", "category", "tag")
_TOKEN_LABELS = re.compile(r"(?:ner|pos|chunk)(?:_tags)?|[ux]pos|heads|deps|lemmas")
_BILUO = re.compile(r"O|[BILUES]-\S+")
# Spreadsheets and pandas write 12 as 12.0 or "12".
_WHOLE = re.compile(r"-?\d{1,15}(?:\.0+)?")
#: Fields that describe the old tokens or the old text, and cannot be right for a variant.
_STALE = ("tokens", "token_start", "token_end", "_input_hash", "_task_hash")
_WORD_EDGE = re.compile(r"\b")
_MAX_DEPTH = 50


class Labelled(NamedTuple):
    """A stretch of a record's text, the field that it is under, and where its value keeps the offsets."""

    field: str
    extent: Range
    value: Any
    slots: tuple[Any, Any]

    @property
    def label(self) -> str:
        value = self.value
        if isinstance(value, list):
            return next((str(item) for at, item in enumerate(value) if at not in self.slots), "")
        return next((str(value[key]) for key in _LABEL_KEYS if value.get(key) is not None), "")

    def moved(self, alignment: Alignment) -> Any:
        start, end = alignment.follow(*self.extent) or self.extent
        value: Any
        if isinstance(self.value, list):
            value = list(self.value)
        else:
            value = {key: item for key, item in self.value.items() if key not in _STALE}
            if value.get("text") == alignment.old[slice(*self.extent)]:
                value["text"] = alignment.new[start:end]
        first, second = self.slots
        value[first], value[second] = start, end - start if str(second).lower() == "length" else end
        return value


def spans_of(record: Record) -> list[Labelled]:
    """Every labelled stretch of the text. Labels that could not follow a new text are an error."""
    _refuse_token_labels(record)
    found: list[Labelled] = []
    _map_record(record, found.append)
    for field, (start, end), *_ in found:
        if not 0 <= start <= end <= len(record["text"]):
            raise ParaphraseError(f"the span {start}-{end} under '{field}' is outside the text.")
    return found


def mentions_of(record: Record) -> Iterator[Range]:
    """Where the text has the entities that the record gives by their words alone."""
    for field in _SPAN_LISTS:
        for item in record[field] if isinstance(record.get(field), list) else ():
            words = item.get("text") if isinstance(item, dict) else item
            if isinstance(words, str) and words and not _span(field, item, record["text"]):
                yield from (found.span() for found in re.finditer(re.escape(words), record["text"]))


def rewritten_record(record: Record, alignment: Alignment) -> Record:
    """The record for a new text. Each of its spans must have a place there."""
    return _map_record(record, lambda span: span.moved(alignment)) | {"text": alignment.new}


def record_to_doc(nlp: Language, record: Record) -> Doc:
    """Spans become entities, or span groups if they come by name. Other fields go to `doc.user_data`."""
    doc = nlp.make_doc(record["text"])
    groups = record["spans"] if isinstance(record.get("spans"), dict) else {}
    doc.spans.update({name: [] for name in groups})
    spans = spans_of(record)
    entities: list[Span] = []
    for given in (span for span in spans if span.field != "sents"):
        kb_id = given.value.get("kb_id") if isinstance(given.value, dict) else None
        span = doc.char_span(*given.extent, given.label, str(kb_id or ""))
        if span is None or not (given.label or given.field in groups):
            start, end = given.extent
            raise ParaphraseError(
                f"the span {start}-{end} needs a label and whole tokens to go in a .spacy file."
            )
        (doc.spans[given.field] if given.field in groups else entities).append(span)
    if entities or any(record.get(field) == [] for field in _SPAN_LISTS):
        try:
            doc.set_ents(entities)
        except ValueError as error:
            raise ParaphraseError(
                "its spans overlap, which entities in a .spacy file cannot. "
                'Give them as a span group: "spans": {"sc": [...]}.'
            ) from error
    if starts := {span.extent[0] for span in spans if span.field == "sents"}:
        for token in doc[1:]:
            token.is_sent_start = token.idx in starts
    taken = {"text", *(span.field for span in spans if span.field not in groups)}
    if groups:
        taken.add("spans")
    if isinstance(record.get("cats"), dict):
        doc.cats = record["cats"]
        taken.add("cats")
    doc.user_data.update({field: value for field, value in record.items() if field not in taken})
    return doc


def _refuse_token_labels(record: Record) -> None:
    """Labels that go by token number cannot follow, and leaving them out would give wrong training data."""
    lists = {field: value for field, value in record.items() if isinstance(value, list) and value}
    tokens = [field for field, value in lists.items() if field == "tokens" or _spells(value, record["text"])]
    sizes = {len(lists[field]) for field in tokens}
    for field, value in lists.items():
        if isinstance(value[0], dict | list):
            by_token = field == "relations" and "head" in value[0]
        else:
            tagged = _TOKEN_LABELS.fullmatch(field) and len(value) == len(record["text"].split())
            by_token = len(value) > 1 and (
                len(value) in sizes or tagged or all(_BILUO.fullmatch(str(item)) for item in value)
            )
        if by_token and field not in tokens:
            raise ParaphraseError(
                f"'{field}' goes by token, and the tokens will change. Give labels as character spans, "
                "or in a .spacy file."
            )


def _spells(value: Any, text: str) -> bool:
    """Whether a value is the text in pieces."""
    return (
        isinstance(value, list)
        and len(value) > 1
        and all(isinstance(item, str) for item in value)
        and "".join("".join(value).split()) == "".join(text.split())
    )


def _refuse_other_offsets(fields: Record, text: str) -> None:
    """A position at which the text has the words of another field is an offset, and would go stale."""
    cells = [
        (key, item)
        for key, value in fields.items()
        for item in (value if isinstance(value, list) else [value])
    ]
    words = tuple(item for _, item in cells if isinstance(item, str) and item and item != text)
    for key, item in cells:
        position = _int(item) if POSITION_NAME.search(key) and _is_whole(item) else 0
        if (position > 0 and text.startswith(words, position)) or _is_bare_span(key, item, text):
            raise ParaphraseError(
                f"'{key}' is an offset in a shape that cannot be updated. Give each span as "
                '{"start": 12, "end": 16, ...}, in a field of the record.'
            )


def _is_bare_span(key: str, value: Any, text: str) -> bool:
    """Whether two numbers that are no known span mark whole words, or their key's place in the text."""
    is_pair = isinstance(value, list) and len(value) == 2 and all(map(_is_whole, value))
    if not is_pair or _span(key, value, text):
        return False
    start, end = map(_int, value)
    if not 0 <= start < end <= len(text):
        return False
    return text.startswith(key, start) or all(_WORD_EDGE.match(text, edge) for edge in (start, end))


def _is_whole(value: Any) -> bool:
    return not isinstance(value, dict | list) and bool(_WHOLE.fullmatch(str(value)))


def _int(value: Any) -> int:
    return int(float(value))


def _span(field: str, value: Any, text: str) -> Labelled | None:
    if isinstance(value, dict):
        return _span_in_object(field, value, text)
    if not isinstance(value, list):
        return None
    # Under "label", [0, 2] is two classes and [0, 2, "ORG"] is a span.
    shape = "".join("n" if _is_whole(item) else "s" if isinstance(item, str) else "?" for item in value[:4])
    if shape == "snn" or shape.startswith("nn" if field in _OFFSET_FIELDS else "nns"):
        first = shape.index("n")
        start, end = map(_int, value[first : first + 2])
        if field in _OFFSET_FIELDS or shape == "nns" or 0 <= start < end <= len(text):
            return Labelled(field, (start, end), value, (first, first + 1))
    return None


def _span_in_object(field: str, value: Record, text: str) -> Labelled | None:
    keys = {key.replace("_", "").lower(): key for key, item in value.items() if _is_whole(item)}
    for first, second in _OFFSET_KEYS:
        if first in keys and second in keys:
            start, end = _int(value[keys[first]]), _int(value[keys[second]])
            end += start if second == "length" else 0
            # {"start": 1999, "end": 2003} among a record's metadata is no span.
            if field in _SPAN_LISTS or "label" in value or 0 <= start <= end <= len(text):
                return Labelled(field, (start, end), value, (keys[first], keys[second]))
    return None


def _map_record(record: Record, visit: Callable[[Labelled], Any]) -> Record:
    """A copy of a record without stale fields, in which `visit` has replaced each span, however deep."""
    text = record["text"]

    def walk(field: str, value: Any, depth: int) -> Any:
        if depth > _MAX_DEPTH:
            raise ParaphraseError(f"the record is nested more than {_MAX_DEPTH} deep.")
        if span := _span(field, value, text):
            return visit(span)
        if isinstance(value, dict):
            return walk_fields(value, depth)
        return [walk(field, item, depth + 1) for item in value] if isinstance(value, list) else value

    def walk_fields(fields: Record, depth: int) -> Record:
        _refuse_other_offsets({key: item for key, item in fields.items() if not _span(key, item, text)}, text)
        return {key: walk(key, item, depth + 1) for key, item in fields.items()}

    return walk_fields(
        {field: value for field, value in record.items() if field not in _STALE and not _spells(value, text)},
        0,
    )
