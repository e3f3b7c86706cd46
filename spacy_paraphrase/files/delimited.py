"""Rows of cells from TSV, CSV and `|||` files, as programs and spreadsheets write them."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import TextIO, TypeVar

from ..errors import ParaphraseError
from .streams import JSON_LINES, Source, error_at, read_lines, suffix_of

Cells = tuple[int, list[str]]
Item = TypeVar("Item")

BARS = "|||"
#: Rows that are looked at to find the separator and the header.
SAMPLE = 50
#: As many as a spreadsheet has.
MAX_COLUMNS = 16_384
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_QUOTED = r'"(?:[^"]|"")*+"'
_TAB_CELL = re.compile(rf"(?:({_QUOTED})|([^\t]*))(?:\t|\Z)")
_OPEN_QUOTE = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*+\Z')
_MAX_CELL_LINES = 20
_COMMENT = re.compile(r'"?# |#$')
_FORMULA = re.compile(r"'*(?:[-=+@\t\r]|# )|'*\s+[=+@]")


def spreadsheet_safe(text: str) -> str:
    """Text with a leading apostrophe where it would otherwise be taken for a formula or a comment."""
    return "'" + text if _FORMULA.match(text) else text


def without_guard(cell: str) -> str:
    """The inverse of `spreadsheet_safe`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def write_table(
    file: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = "\t"
) -> None:
    """A table that spreadsheets and `read_rows` both take as it is. None is an empty cell."""
    plain, quoted = (
        csv.writer(file, delimiter=separator, lineterminator="\n", quoting=quoting)
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    )
    plain.writerow(header)
    for row in rows:
        cells, writer = list(row), plain
        for at, cell in enumerate(cells):
            if isinstance(cell, str) and cell:
                # Readers pass over the spaces around a bare cell.
                writer = quoted if cell[0] == " " or cell[-1] == " " else writer
                cells[at] = spreadsheet_safe(cell)
        writer.writerow(cells)


def read_cells(
    path: Source, encoding: str, skipped: Counter[str] | None = None, prose: bool = False, separator: str = ""
) -> Iterator[Cells]:
    """Each row with the number of its first line, blank rows included.

    A table of `prose` has no comments, and a comma with a space after it is no sign that it is CSV.
    """
    if suffix_of(path) in JSON_LINES:
        raise ParaphraseError(f"{path} is JSON, and a table is needed here. Save it as TSV or CSV.")
    lines = read_lines(path, encoding, skipped)
    if not prose:
        lines = ("" if _COMMENT.match(line) else line for line in lines)
    head = take_sample(lines, str.strip)
    sample = list(filter(str.strip, head))
    if head and (hint := _SEPARATOR_HINT.match(head[0])):
        separator, head[0] = hint[1], ""
    elif not separator:
        separator = _find_separator(sample, suffix_of(path) == ".csv", prose)
    for number, line in enumerate(head, 1):
        if line.count(separator) >= MAX_COLUMNS:
            raise error_at(path, number, f"more than the limit of {MAX_COLUMNS:,} columns.")
    lines = chain(head, lines)
    if separator == BARS:
        return enumerate((line.split(BARS) for line in lines), 1)
    if separator == "\t":
        return _tab_rows(lines, max((line.count("\t") for line in sample), default=0))
    return _csv_rows(path, lines, separator)


def take_sample(items: Iterator[Item], is_filled: Callable[[Item], object]) -> list[Item]:
    """The first items, up to SAMPLE of them that are filled."""
    head, filled = [], 0
    for item in islice(items, 100 * SAMPLE):
        head.append(item)
        filled += bool(is_filled(item))
        if filled == SAMPLE:
            break
    return head


def _find_separator(sample: list[str], is_csv: bool, prose: bool) -> str:
    """Tabs and bars do not occur in text. Of the others, the one that gives most rows the same width wins."""
    share = {mark: sum(mark in line for line in sample) for mark in ("\t", BARS)}
    mark = max(share, key=share.__getitem__)
    if share[mark] and (2 * share[mark] >= len(sample) or (not is_csv and len(sample) < 6)):
        return mark
    fit = {other: _regular_rows(sample, other, padded=is_csv or not prose) for other in ";|,"}
    best = max(fit, key=fit.__getitem__)
    if fit[best] > share[mark] and (is_csv or not prose or 2 * fit[best] >= len(sample)):
        return best
    return "," if is_csv and not share[mark] else mark


def _regular_rows(sample: list[str], separator: str, padded: bool) -> float:
    """How many rows have the commonest width. One counts less if a space follows a separator, as in text."""
    widths: dict[int, float] = {}
    with suppress(csv.Error):
        for cells in csv.reader(sample, delimiter=separator):
            if len(cells) > 1:
                is_tight = not any(cell.startswith(" ") for cell in cells[1:])
                widths[len(cells)] = widths.get(len(cells), 0) + (1 if is_tight else 0.75 * padded)
    return max(widths.values(), default=0)


def _csv_rows(path: Source, lines: Iterator[str], separator: str) -> Iterator[Cells]:
    ended = (line.replace("\r", " ").rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        advice = "Put a cell that holds quotes in quotes and double its own, or use tabs between columns."
        raise error_at(path, number, f"not valid CSV ({error}). {advice}") from error


def _tab_rows(lines: Iterator[str], tabs: int) -> Iterator[Cells]:
    """Corpora have bare quotes and spreadsheets quote cells, so only a wholly quoted cell is unquoted."""
    numbered = enumerate(lines, 1)
    ahead: deque[tuple[int, str]] = deque()
    while row := ahead.popleft() if ahead else next(numbered, None):
        number, line = row
        if '"' not in line:
            yield number, line.split("\t")
            continue
        while _OPEN_QUOTE.search(line):
            ahead.extend(islice(numbered, _MAX_CELL_LINES - len(ahead)))
            if not (more := _lines_to_close(line, ahead, tabs)):
                break
            line = "\n".join([line, *(ahead.popleft()[1] for _ in range(more))])
        yield number, _tab_cells(line)


def _lines_to_close(line: str, ahead: deque[tuple[int, str]], tabs: int) -> int:
    """How many lines finish a quoted cell with a line break in it. 0 if they are rows of their own."""
    for count, (_, following) in enumerate(ahead, 1):
        part, tab, _ = following.partition("\t")
        if re.fullmatch(_QUOTED, '"' + part):
            return 0 if tab and "\t" in line and (line + following).count("\t") > tabs else count
        if tab:
            break
    return 0


def _tab_cells(line: str) -> list[str]:
    cells = []
    for match in _TAB_CELL.finditer(line):
        quoted = match[1]
        cells.append(quoted[1:-1].replace('""', '"') if quoted else match[2])
        if not match[0].endswith("\t"):
            break
    # One side's opening quote and the other's closing quote do not make a cell.
    return line.split("\t") if len(cells) == 1 and "\t" in line else cells
