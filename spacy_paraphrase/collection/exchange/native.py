"""Our own tables, with all the evidence: TSV, CSV and JSON Lines."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from ...files import Row, error_at, read_json_lines, read_rows, write_table
from ..tables import KINDS
from .records import ARROW, NAN, PATTERN_KIND, PatternRecord, Record

PAIR_COLUMNS = Record._fields[:-2]
_COLUMNS = tuple(
    dict.fromkeys(("phrase", "paraphrase", "probability", *PAIR_COLUMNS, *PatternRecord._fields))
)


def read_table(path: Path, encoding: str, dropped: Counter[str]) -> Iterator[Record | PatternRecord]:
    return map(_record, read_rows(path, _COLUMNS, encoding, required=2, positional=3))


def read_json(path: Path, encoding: str, dropped: Counter[str]) -> Iterator[Record | PatternRecord]:
    empty = dict.fromkeys(_COLUMNS, "")
    for number, value in read_json_lines(path, encoding):
        if not isinstance(value, dict) or not all(isinstance(value.get(side), str) for side in _COLUMNS[:2]):
            raise error_at(path, number, 'expected a record such as {"phrase": "...", "paraphrase": "..."}.')
        row = Row(empty)
        row.update({name: str(cell) for name, cell in value.items() if name in empty and cell is not None})
        row.path, row.line = path, number
        yield _record(row, _words(value.get("phrase_words")), _words(value.get("paraphrase_words")))


def _words(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else ()


def _record(
    row: Row, phrase_words: tuple[str, ...] = (), paraphrase_words: tuple[str, ...] = ()
) -> Record | PatternRecord:
    kind, probability = row["kind"].lower() or KINDS[0], _share(row, "probability")
    if kind == PATTERN_KIND:
        counts = (_count(row, name) for name in ("slots", "support", "attested", "harvested"))
        return PatternRecord(
            row["phrase"], row["paraphrase"], kind, _share(row, "reliability", 1), probability, *counts
        )
    if kind not in KINDS:
        raise row.error(f"the kind '{kind[:40]}' is none of {', '.join((*KINDS, PATTERN_KIND))}.")
    score = _share(row, "score", 1.0 if math.isnan(probability) else probability)
    evidence = probability, _share(row, "inverse"), _share(row, "similarity"), _count(row, "shared")
    pattern: tuple[str, float, int | None] = "", NAN, None
    if ARROW in row["pattern"]:
        pattern = row["pattern"], _share(row, "reliability", 0), _count(row, "support")
    return Record(
        row["phrase"], row["paraphrase"], kind, score, *evidence, *pattern, phrase_words, paraphrase_words
    )


def _share(row: Row, column: str, default: float = NAN) -> float:
    value = row.probability(column)
    return default if value is None else value


def _count(row: Row, column: str) -> int:
    cell = row[column] or "0"
    if not (cell.isdecimal() and len(cell) < 10):
        if not re.fullmatch(r"\d{1,9}[.,]0+|\d{1,3}([,. ']\d{3}){1,2}", cell):
            raise row.error(f"the {column} '{cell[:40]}' is not a whole number under a billion.")
        cell = re.sub(r"[.,]0{1,2}$|\D", "", cell)
    return int(cell)


def _plain(record: Sequence[Any]) -> list[Any]:
    """Seven digits are all that a stored float has."""
    return [
        (float(f"{value:.7g}") if value == value else None) if type(value) is float else value
        for value in record
    ]


def write_delimited(
    file: TextIO, records: Iterable[Sequence[Any]], columns: Sequence[str], separator: str
) -> None:
    write_table(file, columns, (_plain(record[: len(columns)]) for record in records), separator)


def write_json(file: TextIO, records: Iterable[Record | PatternRecord]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for record in records:
        line = encode(
            {
                name: value
                for name, value in zip(record._fields, _plain(record), strict=True)
                if value not in (None, "")
            }
        )
        file.write(line + "\n")
