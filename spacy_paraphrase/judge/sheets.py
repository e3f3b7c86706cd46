"""Records to and from JSON Lines and spreadsheet files."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from ..files import error_at, read_json_lines, read_rows, suffix_of, write_table
from .study import to_json

Record = dict[str, Any]

#: Columns whose white space and accents stay as they are: offsets count them, or a judge wrote them.
_EXACT = ("text", "paraphrase", "replacement", "edits", "revision", "revisions", "comment")
_NESTED = {list, dict}


def read_objects(path: Path, encoding: str) -> Iterator[tuple[int, Record]]:
    for line, value in read_json_lines(path, encoding):
        if not isinstance(value, dict):
            raise error_at(path, line, 'expected one record a line, such as {"text": "...", ...}.')
        yield line, {name.strip().lower(): cell for name, cell in value.items()}


def read_sheet(path: Path, columns: Sequence[str], encoding: str) -> Iterator[tuple[int, Record]]:
    """The records of JSON Lines, or the filled cells of a table's rows, each after its line number."""
    if str(path) == "-" or suffix_of(path) in (".jsonl", ".ndjson", ".json"):
        return read_objects(path, encoding)
    rows = read_rows(path, columns, encoding, required=0, verbatim=_EXACT, header=True)
    return ((row.line, {name: cell for name, cell in row.items() if cell}) for row in rows)


def write_records(file: TextIO, records: Iterable[Record]) -> None:
    file.writelines(to_json(record) + "\n" for record in records)


def write_sheet(file: TextIO, columns: Sequence[str], records: Iterable[Record]) -> None:
    file.write("\ufeff")  # Without it, Excel garbles Japanese.
    rows = (
        [_joined(cell) if type(cell) in _NESTED else cell for cell in map(record.get, columns)]
        for record in records
    )
    write_table(file, columns, rows, ",")


def _joined(value: Any) -> str:
    if not value or (isinstance(value, list) and all(isinstance(one, str) for one in value)):
        return "|".join(value)
    return to_json(value)
