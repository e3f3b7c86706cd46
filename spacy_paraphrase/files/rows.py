"""Small tables: seed files, glossaries, lexicons and word lists."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from itertools import chain, islice

from ..errors import ParaphraseError
from .delimited import SAMPLE, Cells, read_cells, without_guard
from .streams import JSON_LINES, TABLES, Source, error_at, read_lines, suffix_of

#: What people call the columns of a table of pairs.
USUAL_NAMES = {
    "phrase": "source old src from term word original left lhs text input phrase1 phrasea sourcephrase",
    "paraphrase": "target new tgt trg to replacement synonym alternative right rhs output substitute "
    "preferred preferredterm phrase2 phraseb targetphrase",
    "probability": "prob p score weight confidence",
}
_LIST_HEADERS = {"word", "words", "stopword", "stopwords", "functionword", "functionwords", "term", "terms"}
_LIST_HEADERS |= {"phrase", "phrases", "token", "tokens"}
_UNKNOWN = ("", "na", "n/a", "nan", "null", "none")
_FRACTION = re.compile(r"[01][.,]\d+")
_LANGUAGE_TWICE = re.compile(r"([a-z]{2})([-_][a-z]{2})? +\1([-_][a-z]{2})?( [a-z]+)?$", re.IGNORECASE)
_SNOWBALL_COMMENT = re.compile(r"(?:^|\s)\|.*")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))


class Row(dict[str, str]):
    """The cells of a row by column name."""

    path: Source
    line: int

    def error(self, message: str) -> ParaphraseError:
        return error_at(self.path, self.line, message)

    def probability(self, column: str) -> float | None:
        """The cell as a number from 0 to 1, written as 0.25, 0,25 or 25%. None if it is empty or NA."""
        if (cell := self[column]).lower() in _UNKNOWN:
            return None
        try:
            value = float(cell.removesuffix("%").replace(",", ".")) / (100 if cell.endswith("%") else 1)
        except ValueError:
            value = -1
        if not 0 <= value <= 1:
            raise self.error(f"the {column} '{cell[:40]}' is not a number from 0 to 1.")
        return value


def clean(cell: str) -> str:
    """Composed accents, single plain spaces, and nothing invisible."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    return " ".join(cell.split())


def column_key(cell: str) -> str:
    """A header cell without case, spaces and marks: 'Source text' is 'sourcetext'."""
    return re.sub(r"[\W_]", "", cell.lower())


def is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip()


def count_filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def read_word_list(path: Source, encoding: str = "utf-8") -> list[str]:
    """A word or phrase a line. Blank lines, comments ('# ', Snowball's '|') and a header are left out."""
    if suffix_of(path) in (*TABLES, *JSON_LINES):
        rows = [cells for _, cells in read_cells(path, encoding)]
    else:
        lines = (line for line in read_lines(path, encoding) if not line.startswith("# "))
        rows = [[_SNOWBALL_COMMENT.sub("", line)] for line in lines]
    filled = [list(filter(str.strip, cells)) for cells in rows if not is_blank(cells)]
    if len(filled) == 1 and len(re.split("[,;\t]", ",".join(filled[0]))) > 2:
        raise ParaphraseError(f"{path} has all its words in one line. Put each on a line of its own.")
    words = [word for cells in filled if (word := clean(cells[0]))]
    return words[1:] if words and column_key(words[0]) in _LIST_HEADERS else words


def read_rows(
    path: Source,
    columns: Sequence[str],
    encoding: str = "utf-8",
    required: int | None = None,
    *,
    verbatim: Container[str] = (),
    header: bool = False,
    positional: int | None = None,
) -> Iterator[Row]:
    """The rows of a table. Columns are found by its header, or else by position unless `header` is set.

    The first `required` columns, by default all, must be filled. A missing cell of the others is "".
    Without a header, only the first `positional` columns are read.
    Cells are cleaned, but for the `verbatim` columns.
    """
    needed = columns[:required]
    rows = (row for row in read_cells(path, encoding) if not is_blank(row[1]))
    head = list(islice(rows, SAMPLE))
    start, places = _find_header(head, columns, needed, header)
    names = head[start - 1][1] if start else None
    if not names:
        if header and head:
            raise error_at(
                path, head[0][0], f"expected a header with columns such as {', '.join(columns[:6])}."
            )
        start, places = _by_position(head, columns[:positional], needed)
        if "paraphrase" in needed and _holds_fractions(head[start + 1 :] or head, places["paraphrase"]):
            raise error_at(path, head[0][0], "the second column holds numbers, not paraphrases.")
    present = [(name, at, str if name in verbatim else clean) for name, at in places.items() if at >= 0]
    empty = dict.fromkeys(columns, "")
    for number, cells in chain(head[start:], rows):
        if cells == names:
            continue
        row = Row(empty)
        row.path, row.line = path, number
        for name, at, tidy in present:
            if at < len(cells) and (cell := cells[at]):
                row[name] = tidy(without_guard(cell) if cell[0] == "'" else cell)
        if names and len(cells) > len(names) and not is_blank(cells[len(names) :]):
            raise row.error(
                f"more cells than the header's {len(names)}. Quote a cell that holds the separator."
            )
        for name in needed:
            if not row[name]:
                layout = ", ".join(columns[: max(len(needed), 2)])
                raise row.error(f"no {name}. Expected the columns {layout}, separated by tabs or commas.")
        yield row


def _find_header(
    head: list[Cells], columns: Sequence[str], needed: Sequence[str], is_sure: bool
) -> tuple[int, dict[str, int]]:
    """The index of the row after the header, or 0 if there is none, and each column's position or -1."""
    for index, (_, cells) in enumerate(head[:10]):
        places = _header_places(cells, columns)
        named = {name for name, at in places.items() if at >= 0}
        if is_sure and named.issuperset(needed) and len(named) >= min(2, len(columns)):
            return index + 1, places
        if named.issuperset(needed or columns[:1]) and _are_titles(head[:index], cells):
            return index + 1, places
    return 0, {}


def _by_position(
    head: list[Cells], columns: Sequence[str], needed: Sequence[str]
) -> tuple[int, dict[str, int]]:
    """The index of the row after any titles or language codes, and each column's position."""
    wide = (index for index, (_, cells) in enumerate(head[:4]) if count_filled(cells) > 1)
    start = next(wide, 0) if len(needed) > 1 else 0
    if "paraphrase" in needed and head and _LANGUAGE_TWICE.match(" ".join(head[start][1]).strip()):
        start += 1
    margin = min((_margin(cells) for _, cells in head[start:]), default=0)
    return start, {name: margin + index for index, name in enumerate(columns)}


def _holds_fractions(rows: list[Cells], at: int) -> bool:
    return bool(rows) and all(_FRACTION.fullmatch("".join(cells[at : at + 1]).strip()) for _, cells in rows)


def _margin(cells: list[str]) -> int:
    return next(index for index, cell in enumerate(cells) if cell.strip())


def _are_titles(rows: list[Cells], header: list[str]) -> bool:
    """Whether the rows above a header are titles. If not, it is one more pair, such as 'word, synonym'."""
    narrow = all(count_filled(cells) < count_filled(header) for _, cells in rows)
    return narrow or {"phrase", "paraphrase"} <= set(map(column_key, header))


def _header_places(cells: list[str], columns: Sequence[str]) -> dict[str, int]:
    keys = list(map(column_key, cells))
    places = {name: keys.index(column_key(name)) if column_key(name) in keys else -1 for name in columns}
    for name in columns:
        usual = (column_key(name), *USUAL_NAMES.get(name, "").split())
        found = (keys.index(key) for word in usual for key in (word, word + "s") if key in keys)
        if places[name] < 0:
            places[name] = next((at for at in found if at not in places.values()), -1)
    return places


def read_pairs(path: Source, encoding: str = "utf-8") -> Iterator[tuple[str, str, float | None]]:
    """A phrase, its paraphrase and an optional probability from each row."""
    for row in read_rows(path, ("phrase", "paraphrase", "probability"), encoding, required=2):
        yield row["phrase"], row["paraphrase"], row.probability("probability")
