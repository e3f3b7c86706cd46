"""Labels from outside the page: a spreadsheet, a model, another study, or a file that refers to a corpus."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..errors import ParaphraseError
from ..files import read_texts
from .judgements import (
    GRAMMATICAL,
    SAME_MEANING,
    Judgement,
    parse_grades,
    parse_verdict,
)
from .records import Item, integer, located, parse_item, string
from .sheets import Record, read_sheet

COLUMNS = (
    *("verdict", "errors", "revision", "operations", "revisions", "grammaticality", "meaning", "comment"),
    *("judge", "by", "role", "task", "seconds", "at", "id", "text", "file", "line", "start", "end"),
    *("replacement", "paraphrase", "edits", "lang", "kind", "rule", "system", "score", "probability"),
    *("similarity", "pattern", "lossy", "evidence", "criteria"),
)


@dataclass(slots=True)
class Label:
    item: Item
    verdict: str | None = None
    grammaticality: float | None = None
    meaning: float | None = None

    @property
    def passed(self) -> bool | None:
        """Whether it is correct, or passes the 2012 paper's test. None if it was deferred."""
        if self.grammaticality is not None and self.meaning is not None:
            return self.grammaticality >= GRAMMATICAL and self.meaning >= SAME_MEANING
        return {"correct": True, "incorrect": False}.get(self.verdict or "")


def read_labels(
    path: str | Path, corpora: str | Path | None = None, lang: str = "en", encoding: str = "utf-8"
) -> Iterator[Label]:
    """The labels of a file whose rows give their candidates, with the text or by `file` and `line`."""
    path = Path(path)
    rows = [(line, row) for line, row in read_sheet(path, COLUMNS, encoding) if is_labelled(row)]
    for line, row in with_texts(path, rows, Path(corpora) if corpora else None, encoding):
        with located(path, line):
            given = parse_label(row)
            label = Label(parse_item(row, lang), given.verdict, given.grammaticality, given.meaning)
        yield label


def is_labelled(row: Record) -> bool:
    return any(_filled(row, name) for name in ("verdict", "grammaticality", "meaning", "revision", "errors"))


def _filled(row: Record, name: str) -> bool:
    value = row.get(name)
    return bool(value.strip()) if isinstance(value, str) else value not in (None, [])


def parse_label(row: Record) -> Judgement:
    if not (_filled(row, "grammaticality") or _filled(row, "meaning")):
        return parse_verdict(row)
    if _filled(row, "verdict"):
        raise ParaphraseError("a label has a verdict, or grammaticality and meaning, but not both")
    return parse_grades(row)


def with_texts(
    path: Path, rows: list[tuple[int, Record]], corpora: Path | None, encoding: str
) -> Iterator[tuple[int, Record]]:
    """The rows, with the text filled in where they refer to a line of a corpus file."""
    places: dict[int, tuple[Path, int]] = {}
    wanted = defaultdict(set)
    for line, row in rows:
        with located(path, line):
            if not string(row, "text") and string(row, "file").strip():
                file, number = places[line] = _place(row, corpora)
                wanted[file].add(number)
    texts = {
        (file, n): text for file, numbers in wanted.items() for n, text in _lines(file, numbers, encoding)
    }
    for line, row in rows:
        if line in places and places[line] not in texts:
            raise ParaphraseError(f"{path}, line {line}: {places[line][0]} has no line {places[line][1]}")
        yield line, {**row, "text": texts[places[line]]} if line in places else row


def _place(row: Record, corpora: Path | None) -> tuple[Path, int]:
    name, line = Path(row["file"].strip()), integer(row, "line")
    if corpora is None:
        raise ParaphraseError(f"the label refers to {name}: pass the folder that holds it as --corpora")
    if name.is_absolute() or ".." in name.parts or "\0" in str(name):
        raise ParaphraseError(f"'file' must be a path inside the corpora folder, not {name}")
    if line is None:
        raise ParaphraseError(f"the label refers to {name}, but has no 'line'")
    if not (corpora / name).is_file():
        raise ParaphraseError(f"there is no file {corpora / name}")
    return corpora / name, line


def _lines(file: Path, numbers: set[int], encoding: str) -> list[tuple[int, str]]:
    lines = enumerate(islice(read_texts(file, encoding, keep_blank=True), max(*numbers, 0)), 1)
    return [(number, text) for number, text in lines if number in numbers]
