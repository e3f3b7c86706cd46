"""gettext PO."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...errors import ParaphraseError
from ..language_names import language_of
from ..streams import error_at, read_lines
from .units import FUZZY, Languages, Unit, plain, side_codes

MAX_ENTRY = 4_000_000
_BATCH = 1 << 15
#: Flags and obsolete entries. Other comments say nothing to us, and Babel refuses some that msgmerge writes.
_KEPT_COMMENTS = ("#,", "#~ ")
_ENTRY_START = re.compile(r"#,|(?:#~ +)?(?:msgctxt|msgid) ")


def po_units(path: Path, languages: Languages, encoding: str) -> Iterator[Unit]:
    (source, target), forms = side_codes(None, None, languages), 2
    for message in _messages(path, encoding):
        text, translation = message.id, message.string
        problem = FUZZY if "fuzzy" in message.flags else None
        if not text:
            named = (_language(str(translation), field) for field in ("X-Source-Language", "Language"))
            source, target = side_codes(*named, languages)
            forms = 1 if re.search(r"nplurals *= *1\b", str(translation)) else 2
        elif isinstance(text, str):
            yield {source: plain(text), target: plain(translation)}, problem
        else:
            for form in range(forms):
                yield {source: plain(text[form]), target: plain(translation[form])}, problem


def _language(header: str, field: str) -> str | None:
    match = re.search(rf"^{field}: *(\S+)", header, re.MULTILINE | re.IGNORECASE)
    return (language_of(match[1]) or match[1]) if match else None


def _messages(path: Path, encoding: str) -> Iterator[Any]:
    from babel.messages.catalog import Catalog
    from babel.messages.pofile import PoFileError, PoFileParser

    class Messages(Catalog):
        """Keeps each entry as it is. A Catalog merges repeats, and refuses headers that gettext takes."""

        # The most that any language has. Babel refuses an entry with more.
        num_plurals = 6

        def __setitem__(self, _: Any, message: Any) -> None:
            messages.append(message)

    catalog = Messages()
    for first, lines in _batches(path, encoding):
        messages: list[Any] = []
        try:
            PoFileParser(catalog, ignore_obsolete=True, abort_invalid=True).parse(lines)
        except PoFileError as error:
            shown = lines[min(error.lineno, len(lines) - 1)]
            raise error_at(path, first + error.lineno, f"not a valid PO entry: {shown[:60]}") from error
        except (ValueError, IndexError) as error:
            raise ParaphraseError(f"{path} is not a valid PO file: {error}") from error
        yield from messages


def _batches(path: Path, encoding: str) -> Iterator[tuple[int, list[str]]]:
    """Runs of whole entries with the number of their first line, since Babel keeps all that it parses."""
    first, size = 1, 0
    lines: list[str] = []
    for line in map(str.strip, read_lines(path, encoding)):
        if not line:
            pass
        elif line[0] == "#":
            line = line if line.startswith(_KEPT_COMMENTS) else ""
        elif line[-1] != '"' or line.find('"') == len(line) - 1:
            # Babel drops a string's last character unseen.
            raise error_at(path, first + len(lines), f"not a valid PO entry: {line[:60]}")
        if size > _BATCH:
            if _ENTRY_START.match(line) and _ends_in_translation(lines):
                yield first, lines
                first, size, lines = first + len(lines), 0, []
            elif size > MAX_ENTRY:
                limit = f"an entry passes the limit of {MAX_ENTRY:,} characters."
                raise error_at(path, first + len(lines), limit)
        lines.append(line)
        size += len(line) + 1
    yield first, lines


def _ends_in_translation(lines: list[str]) -> bool:
    bare = (line.lstrip("#~ ") for line in reversed(lines))
    return next((line for line in bare if line and line[0] != '"'), "").startswith("msgstr")
