"""Running text: a text a line, JSON Lines, tables, .spacy files, folders of these, and standard input."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import ParaphraseError
from . import memories
from .delimited import read_cells
from .rows import column_key, is_blank
from .streams import JSON_LINES, TABLES, Source, check_expansion, error_at, read_blocks, read_lines, suffix_of

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

_TEXT_COLUMNS = ("text", "sentence", "texts", "sentences")
_TITLE_ROWS = 4
_TIGHT = re.compile(r"[,;](?:[^\W\d]|\"\w|\d+$)")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


def _is_clutter(name: str) -> bool:
    """Whether a file is hidden, or one that a file manager or an editor leaves behind."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_FILES


def text_files(path: Source) -> list[Path]:
    """The file itself, or the files under a folder in order of name, hidden ones left out."""
    root = Path(path)
    if str(path) != "-" and not root.exists():
        raise ParaphraseError(f"{path} does not exist.")
    if str(path) == "-" or not root.is_dir():
        return [root]
    files = sorted(
        file
        for file in root.rglob("*")
        if file.is_file() and not any(map(_is_clutter, file.relative_to(root).parts))
    )
    if not files:
        raise ParaphraseError(f"The folder {path} holds no files.")
    return files


def read_texts(
    path: Source, encoding: str = "utf-8", skipped: Counter[str] | None = None, keep_blank: bool = False
) -> Iterator[str]:
    """The texts of a file or folder. Given `skipped`, an over-long line is counted there and is no error."""
    texts = chain.from_iterable(_texts_of(file, encoding, skipped) for file in text_files(path))
    return texts if keep_blank else filter(str.strip, texts)


def _texts_of(path: Path, encoding: str, skipped: Counter[str] | None) -> Iterator[str]:
    if suffix_of(path) == ".spacy":
        from spacy.vocab import Vocab

        return (doc.text for doc in read_docs(path, Vocab()))
    if suffix_of(path) in TABLES:
        return _table_texts(path, encoding, skipped)
    is_json, lines = _sniff(path, read_lines(path, encoding, skipped))
    return (record["text"] for _, record in _json_records(path, lines)) if is_json else lines


def read_records(path: Source, encoding: str = "utf-8") -> Iterator[tuple[int, dict[str, Any]]]:
    """Each text of a file of lines or JSON Lines as a record with "text", after the number of its line."""
    is_json, lines = _sniff(path, read_lines(path, encoding))
    if is_json:
        return _json_records(path, lines)
    return ((number, {"text": line}) for number, line in enumerate(lines, 1) if line.strip())


def _table_texts(path: Path, encoding: str, skipped: Counter[str] | None) -> Iterator[str]:
    """The column that a header calls `text`, blank down to that header. A lone column needs no header."""
    head = list(islice(read_cells(path, encoding, Counter(), prose=True, separator="\t"), _TITLE_ROWS + 1))
    headers = ((number, *found) for number, cells in head if (found := _text_column("\t".join(cells))))
    start, separator, at, width = next(headers, (0, "\t", 0, 1))
    if not start and _has_columns([cells for _, cells in head if not is_blank(cells)]):
        raise ParaphraseError(
            f"{path} has several columns. Name the one with the texts 'text' in a header row."
        )
    for number, cells in read_cells(path, encoding, skipped, prose=True, separator=separator):
        if number <= start:
            yield ""
        elif width == 1:
            yield "\t".join(cells)
        elif is_blank(cells[width:]):
            yield "".join(cells[at : at + 1])
        else:
            raise error_at(path, number, "more cells than the header. Quote a cell that holds the separator.")


def _has_columns(rows: list[list[str]]) -> bool:
    """Whether every row has filled cells between tabs, or a separator that is not spaced as in text."""
    return bool(rows) and all(
        not is_blank(cells[1:]) or (len(rows) > 1 and _TIGHT.search(cells[0])) for cells in rows
    )


def _text_column(line: str) -> tuple[str, int, int] | None:
    """If the line is a header with a column of texts: its separator, that column, and its width."""
    separator = max("\t;,", key=line.count)
    keys = list(map(column_key, line.split(separator)))
    found = [keys.index(name) for name in _TEXT_COLUMNS if name in keys]
    return (separator, found[0], len(keys)) if found and not line.endswith((".", "?", "!")) else None


def _sniff(path: Source, lines: Iterator[str]) -> tuple[bool, Iterator[str]]:
    """Whether the lines are JSON records, by the file's name or its first record; and the same lines."""
    if suffix_of(path) in memories.SUFFIXES:
        raise ParaphraseError(
            f"{path} is a translation memory, not running text. A build takes it as --bitext."
        )
    blank = 0
    for first in lines:
        if first.strip():
            return suffix_of(path) in JSON_LINES or _is_record(first), chain(
                repeat("", blank), [first], lines
            )
        blank += 1
    return False, repeat("", blank)


def _is_record(line: str) -> bool:
    try:
        return line.lstrip().startswith("{") and "text" in map(str.lower, json.loads(line))
    except (ValueError, RecursionError):
        return False


def read_json_lines(path: Source, encoding: str = "utf-8") -> Iterator[tuple[int, Any]]:
    """The value on each line that is not blank, after the number of the line."""
    return _json_values(path, read_lines(path, encoding))


def _json_values(path: Source, lines: Iterator[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line)
            if "\\ud" in line or "\\uD" in line:
                json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            raise error_at(path, number, "a string holds half of a surrogate pair.") from error
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply or too large")
            raise error_at(path, number, f"not JSON ({cause}). JSON Lines has one record a line.") from error
        yield number, value


def _json_records(path: Source, lines: Iterator[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, value in _json_values(path, lines):
        record = value if isinstance(value, dict) else {"text": value}
        if "text" not in record:
            record = {"text" if key.lower() == "text" else key: item for key, item in record.items()}
        if not isinstance(record.get("text"), str):
            raise error_at(path, number, 'expected a record such as {"text": "..."}.')
        yield number, record


def read_docs(path: Source, vocab: "Vocab") -> Iterator["Doc"]:
    """The Docs of a .spacy file, or of those under a folder."""
    from spacy.tokens import DocBin

    files = text_files(path)
    if Path(path).is_dir() and not (files := [file for file in files if suffix_of(file) == ".spacy"]):
        raise ParaphraseError(f"The folder {path} holds no .spacy files.")
    for file in files:
        data = b"".join(read_blocks(file))
        try:
            _check_doc_bin_size(file, data)
            yield from DocBin(store_user_data=True).from_bytes(data).get_docs(vocab)
        except ParaphraseError:
            raise
        except (ValueError, KeyError, TypeError, IndexError, AssertionError, zlib.error) as error:
            raise ParaphraseError(f"{file} is damaged, or is not a .spacy file (a DocBin).") from error


def _check_doc_bin_size(path: Path, data: bytes) -> None:
    """DocBin unpacks everything at once, with no limit of its own."""
    unpacker, size, step = zlib.decompressobj(), 0, 1 << 14
    for start in range(0, len(data), step):
        size += len(unpacker.decompress(data[start : start + step]))
        # Annotations are 64-bit numbers, so the free amount is eight times that of text.
        check_expansion(path, len(data) // 8, size // 8)
