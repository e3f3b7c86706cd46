"""Candidates as `generate` and `suggest --json` write them."""

import json
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..edit import apply_edits, smallest_edits
from ..edit.text import ATOM
from ..errors import ParaphraseError
from ..files import error_at
from .sheets import Record, read_objects

SUBSTITUTION_KINDS = ("seed", "harvested", "pattern", "custom")
#: Evidence that a flat table gives in columns of its own.
EVIDENCE_NUMBERS = ("probability", "similarity")
LARGEST_NUMBER = 1e9
SHORTEST_COPY = 8

Edits = list[tuple[int, int, str]]


@dataclass(slots=True)
class Item:
    """One paraphrase of one text. Offsets are characters of `text`."""

    text: str
    start: int
    end: int
    replacement: str
    edits: Edits
    kind: str
    lang: str = "en"
    rule: str = ""
    system: str = ""
    score: float | None = None
    evidence: dict[str, Any] = field(default_factory=dict)
    file: str = ""
    line: int | None = None
    id: str = ""

    @property
    def paraphrase(self) -> str:
        return apply_edits(self.text, self.edits)


def read_candidates(path: Path, lang: str = "en", encoding: str = "utf-8") -> Iterator[Item]:
    """The candidates of a JSON Lines file: one a line, or a text with its list of `paraphrases`."""
    for line, record in read_objects(path, encoding):
        with located(path, line):
            proposals = record.get("paraphrases", [record])
            if not isinstance(proposals, list) or not all(isinstance(one, dict) for one in proposals):
                raise ParaphraseError("'paraphrases' must be a list of objects, as `suggest --json` writes")
            shared = {name: record.get(name) for name in ("text", "lang", "file", "line", "system")}
            items = [parse_item(shared | proposal, lang) for proposal in proposals]
        yield from items


@contextmanager
def located(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except ParaphraseError as error:
        raise error_at(path, line, str(error).removesuffix(".") + ".") from error


def parse_item(record: Record, lang: str) -> Item:
    text, kind = string(record, "text"), string(record, "kind").strip().lower()
    for name, value in (("text", text), ("kind", kind)):
        if not value:
            raise ParaphraseError(f"there is no '{name}'")
    start, end, replacement, edits = _change(record, text)
    evidence = _evidence(record)
    return Item(
        text, start, end, replacement, edits, kind,
        lang=_language(string(record, "lang").strip() or lang),
        rule=string(record, "rule") or string(evidence, "rule"),
        system=string(record, "system").strip(),
        score=number(record, "score"),
        evidence=evidence,
        file=string(record, "file"),
        line=integer(record, "line"),
        id=identifier(record),
    )  # fmt: skip


@lru_cache
def _language(code: str) -> str:
    if match := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", code.lower()):
        return match[1]
    raise ParaphraseError(f"the language must be a code such as en or ja, not {code!r:.60}")


def _change(record: Record, text: str) -> tuple[int, int, str, Edits]:
    """The reworded stretch and the edits, from whichever of them the record gives."""
    start, end = integer(record, "start"), integer(record, "end")
    replacement, paraphrase = string(record, "replacement"), string(record, "paraphrase")
    if start is not None and end is not None and not 0 <= start <= end <= len(text):
        raise ParaphraseError(f"the offsets {start} to {end} are not in the text, of {len(text)} characters")
    if given := structure(record, "edits", list):
        edits = _edits(given, text)
        if paraphrase and paraphrase != apply_edits(text, edits):
            raise ParaphraseError(
                "'edits' do not turn 'text' into 'paraphrase'. If the text was changed after its offsets "
                "were counted, as by decomposing accents, give 'paraphrase' without edits and offsets"
            )
    elif paraphrase:
        edits = [*smallest_edits(text, paraphrase)]
    elif start is not None and end is not None and record.get("replacement") is not None:
        _check_not_shifted(text, start, end)
        return start, end, replacement, [*smallest_edits(text[start:end], replacement, start)]
    else:
        raise ParaphraseError("there is no 'paraphrase', no 'edits', and no 'start', 'end' and 'replacement'")
    if start is None or end is None or not replacement:
        start, end = (edits[0][0], edits[-1][1]) if edits else (0, 0)
        replacement = apply_edits(text[:end], edits)[start:]
    return start, end, replacement, edits


def _check_not_shifted(text: str, start: int, end: int) -> None:
    """Some programs decompose accents as they save, which moves every later offset."""
    if not unicodedata.is_normalized("NFC", text[:end]):
        joints = {0, *(atom.end() for atom in ATOM.finditer(text))}
        if not joints >= {start, end}:
            raise ParaphraseError(
                f"the offsets {start} to {end} cut a word, in a text with decomposed accents. If they were "
                "counted before that, save the file with composed accents (NFC)"
            )


def _edits(values: list[Any], text: str) -> Edits:
    edits: Edits = []
    for value in values:
        match value:
            case [int(start), int(end), new] if (edits[-1][1] if edits else 0) <= start <= end <= len(text):
                edits.append((start, end, _spell(new, text)))
            case _:
                raise ParaphraseError(
                    f"an edit is [start, end, text], in order and within the text, not {value}"
                )
    return edits


def _spell(new: Any, text: str, nested: bool = False) -> str:
    """An edit's text, in which [from, to] stands for those characters of the source."""
    match new:
        case str():
            return _encodable(new, "edits")
        case [int(start), int(end)] if 0 <= start <= end <= len(text):
            return text[start:end]
        case list() if not nested:
            return "".join(_spell(piece, text, nested=True) for piece in new)
    raise ParaphraseError(f"an edit's text is made of strings and [from, to] ranges of the text, not {new}")


def compact_edits(text: str, paraphrase: str) -> list[list[Any]]:
    """Edits that refer to moved stretches by offsets, for labels on a corpus that may not be copied."""
    return [[start, end, _refer(new, text)] for start, end, new in smallest_edits(text, paraphrase)]


def _refer(new: str, text: str) -> Any:
    at, source, size = SequenceMatcher(None, new, text, autojunk=False).find_longest_match()
    if size < SHORTEST_COPY:
        return new
    before, after = _refer(new[:at], text), _refer(new[at + size :], text)
    sides = [side if isinstance(side, list) else [side] if side else [] for side in (before, after)]
    return [*sides[0], [source, source + size], *sides[1]]


def _evidence(record: Record) -> dict[str, Any]:
    given = {name: number(record, name) for name in EVIDENCE_NUMBERS}
    given_text = {name: string(record, name) or None for name in ("pattern", "lossy")}
    evidence = structure(record, "evidence", dict) | {
        name: value for name, value in (given | given_text).items() if value is not None
    }
    return {name: value for name, value in evidence.items() if value == value}  # NaN means not known


def identifier(record: Record) -> str:
    value = record.get("id")
    return str(value) if isinstance(value, int) else string(record, "id").strip()


def string(record: Record, name: str) -> str:
    value = record.get(name)
    if value is None:
        return ""
    if not isinstance(value, str):
        raise ParaphraseError(f"'{name}' must be text, not {value!r:.60}")
    return value if value.isascii() else _encodable(value, name)


def _encodable(value: str, name: str) -> str:
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise ParaphraseError(f"'{name}' holds half of a surrogate pair, which is no character") from error
    return value


def number(record: Record, name: str) -> float | None:
    """A number from JSON or from a table's cell. An empty cell, null and NaN are no number."""
    value = record.get(name)
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    try:
        result = float(value.replace(",", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        raise ParaphraseError(f"'{name}' must be a number such as 4 or 0.5, not {value!r:.60}") from None
    if abs(result) > LARGEST_NUMBER:
        raise ParaphraseError(f"'{name}' is too large: {value!r:.60}")
    return None if math.isnan(result) else result


def integer(record: Record, name: str) -> int | None:
    given = record.get(name)
    if given is None or (type(given) is int and abs(given) <= LARGEST_NUMBER):
        return given
    value = number(record, name)
    if value is not None and (not value.is_integer() or re.search(r"[.,]\d{3}", str(given))):
        raise ParaphraseError(f"'{name}' must be a whole number without separators, not {given!r}")
    return None if value is None else int(value)


def structure(record: Record, name: str, kind: type[list[Any]] | type[dict[str, Any]]) -> Any:
    """A list or an object, which a table's cell holds as JSON."""
    value = record.get(name)
    if isinstance(value, str):
        try:
            value = json.loads(value.strip() or "null")
        except (ValueError, RecursionError):
            raise ParaphraseError(f"'{name}' is not valid JSON: {value!r:.60}") from None
    if value is not None and not isinstance(value, kind):
        raise ParaphraseError(
            f"'{name}' must be {'a list' if kind is list else 'an object'}, not {value!r:.60}"
        )
    return value or kind()
