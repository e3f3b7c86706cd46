"""Tables of words that constrain a rule's variables and map them to other words."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, zip_longest
from pathlib import Path

from ...errors import ParaphraseError
from ...files import open_output
from ...lang import word_key

Row = dict[str, str]

_MAX_TITLES = 4
#: After any comments. Only a header decides, since a lexicon of one column may hold commas.
_CSV_HEADER = re.compile(r'(?:#.*\n|\s)*+"?\w+ *"?([,;])')


class Lexicon:
    """Rows with named columns. Any column can be the key, and a key can have several rows."""

    def __init__(self, columns: Sequence[str], cells: Iterable[Sequence[str]]) -> None:
        self.columns = list(columns)
        self.rows: list[Row] = [dict(zip_longest(columns, row, fillvalue="")) for row in cells]
        self._indexes: dict[str, dict[str, list[Row]]] = {}

    def __len__(self) -> int:
        return len(self.rows)

    @classmethod
    def parse(cls, text: str) -> "Lexicon":
        """Read a table with a header, after any titles. Lines that start with # are comments."""
        rows = _rows(unicodedata.normalize("NFC", text).replace("\xa0", " "))
        titles: list[list[str]] = []
        for _, cells in islice(rows, _MAX_TITLES + 1):
            if all(map(str.isidentifier, cells)) and all(len(title) < len(cells) for title in titles):
                return cls([name.lower() for name in cells], _no_wider(rows, len(cells)))
            titles.append(cells)
        first = titles[0] if titles else []
        raise ParaphraseError(f"its first line must be column names with tabs between them, not {first}")

    def index(self, column: str | None = None) -> dict[str, list[Row]]:
        """The rows by their word in one column, by default the first."""
        column = column or self.columns[0]
        if column not in self._indexes:
            if column not in self.columns:
                raise ParaphraseError(f"no column '{column}'; the columns are {', '.join(self.columns)}")
            index: dict[str, list[Row]] = {}
            for row in self.rows:
                if row[column]:
                    index.setdefault(word_key(row[column]), []).append(row)
            self._indexes[column] = index
        return self._indexes[column]


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    header = None if "\t" in text else _CSV_HEADER.match(text)
    separator = header[1] if header else "\t"
    for number, line in enumerate(text.split("\n"), 1):
        line = line.rstrip()
        cells = next(csv.reader([line], delimiter=separator)) if '"' in line else line.split(separator)
        cells = list(map(str.strip, cells))
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].startswith("#"):
            yield number, cells


def _no_wider(rows: Iterator[tuple[int, list[str]]], width: int) -> Iterator[list[str]]:
    for number, cells in rows:
        if len(cells) > width:
            raise ParaphraseError(f"line {number} has more cells than the first line has column names")
        yield cells


@cache
def read_lexicon(path: Path) -> Lexicon:
    """A lexicon that a package ships."""
    return Lexicon.parse(path.read_text("utf-8-sig"))


def write_lexicon(
    path: Path, credits: Iterable[str], columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> int:
    """Write a lexicon with its credits on top, and give the number of rows."""
    lines = ["\t".join(map(str, row)).rstrip("\t") + "\n" for row in rows]
    with open_output(path) as output:
        output.writelines(f"# {credit}\n" for credit in credits)
        output.writelines(["\t".join(columns) + "\n", *lines])
    return len(lines)
