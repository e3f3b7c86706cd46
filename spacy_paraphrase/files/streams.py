"""Bytes and lines from plain files, compressed files and standard input."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from ..errors import ParaphraseError

Source = str | os.PathLike[str]

#: In characters. It is also the longest text that a spaCy pipeline takes by default.
MAX_LINE = 1_000_000
#: Compressed text grows 3 to 30 times. Past the free amount, more than this is taken for an archive bomb.
MAX_EXPANSION = 200
FREE_EXPANSION = 64 << 20
OVERLONG = "over-long line"

JSON_LINES = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv")
COMPRESSION: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_ENCODING_OPTION = ", or name its encoding with --encoding (such as cp1252 or utf-16)"
_BLOCK = 1 << 18
_NOT_TEXT = {
    rb"PK\x03\x04": "a zip archive or an office document. Unpack it, or save it as CSV or plain text",
    rb"\xd0\xcf\x11\xe0|%PDF-|\{\\rtf1": "an office document or a PDF. Save it as CSV or plain text",
    rb"\x1f\x8b\x08": "compressed with gzip. Unpack it, or end its name in .gz",
    rb"BZh\d1AY&SY": "compressed with bzip2. Unpack it, or end its name in .bz2",
    rb"\xfd7zXZ": "compressed with xz. Unpack it, or end its name in .xz",
    rb"\x28\xb5\x2f\xfd|7z\xbc\xaf|(?s:.){256}\0ustar": "a zstd, 7z or tar archive. Unpack it",
}


def name_of(path: Source) -> str:
    return "standard input" if str(path) == "-" else str(path)


def error_at(path: Source, line: int, message: str) -> ParaphraseError:
    return ParaphraseError(f"{name_of(path)}, line {line}: {message}")


def suffix_of(path: Source) -> str:
    """The suffix that tells the format: .tmx for memory.TMX.gz."""
    name = Path(Path(path).name.lower())
    return Path(name.stem).suffix if name.suffix in COMPRESSION else name.suffix


def check_expansion(path: Source, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION, packed * MAX_EXPANSION):
        raise ParaphraseError(
            f"{name_of(path)} expands to more than {MAX_EXPANSION} times its size, which real text does not. "
            "If you trust it, unpack it first."
        )


def read_blocks(path: Source) -> Iterator[bytes]:
    """The bytes of a file, unpacked, as they arrive."""
    with _open(path) as file, ExitStack() as stack:
        unpack = COMPRESSION.get(Path(path).suffix.lower())
        stream = stack.enter_context(unpack(file)) if unpack else file
        packed, unpacked = os.path.getsize(path) if unpack else 0, 0
        try:
            # A pipe must give what it has, so that a line typed at a prompt is answered.
            read = stream.read if unpack else stream.read1
            while block := read(_BLOCK):
                if not unpacked:
                    _check_signature(path, block)
                unpacked += len(block)
                if unpack:
                    check_expansion(path, packed, unpacked)
                yield block
        except (OSError, EOFError, MemoryError, zlib.error, lzma.LZMAError) as error:
            problem = "is damaged, cut short or not compressed" if unpack else "cannot be read"
            raise ParaphraseError(f"{name_of(path)} {problem}: {error}") from error


def _check_signature(path: Source, start: bytes) -> None:
    for signature, cause in _NOT_TEXT.items():
        if re.match(signature, start):
            raise ParaphraseError(f"{name_of(path)} is {cause}.")


@contextmanager
def _open(path: Source) -> Iterator[Any]:
    if str(path) == "-":
        yield sys.stdin.buffer
        return
    try:
        file = open(path, "rb")  # noqa: SIM115
    except FileNotFoundError as error:
        raise ParaphraseError(f"{path} does not exist.") from error
    except IsADirectoryError as error:
        raise ParaphraseError(f"{path} is a folder, and a file is needed here.") from error
    except OSError as error:
        raise ParaphraseError(f"{path} cannot be read: {error.strerror}.") from error
    with file:
        yield file


def read_lines(
    path: Source, encoding: str | None = None, skipped: Counter[str] | None = None
) -> Iterator[str]:
    """Every line, blank ones too, without its line end. U+2028 and the like do not end a line.

    A line of more than MAX_LINE characters is an error. Given `skipped`, it is counted and comes empty.
    With no `encoding` the file must be UTF-8, and errors offer no option.
    """
    return chain.from_iterable(_line_blocks(path, encoding, skipped))


def _line_blocks(path: Source, encoding: str | None, skipped: Counter[str] | None) -> Iterator[list[str]]:
    advice = f"Save it as UTF-8{_ENCODING_OPTION if encoding else ''}."
    encoding = encoding or "utf-8"
    count, rest, dropping = 0, "", False
    try:
        for text in _with_unix_line_ends(_decode(path, encoding)):
            if not count and not rest and text.count("\0", 0, 200) > 1:
                raise ParaphraseError(
                    f"{name_of(path)} holds NUL bytes, so it is not {encoding} text. {advice}"
                )
            lines = text.split("\n")
            lines[0] = "" if dropping else rest + lines[0]
            if len(lines[0]) > MAX_LINE:
                if skipped is None:
                    raise error_at(path, count + 1, f"longer than the limit of {MAX_LINE:,} characters.")
                skipped[OVERLONG] += 1
                lines[0], dropping = "", True
            if "\ufeff" in text:
                # Files that were joined with `cat` have a byte-order mark each.
                lines = [line.removeprefix("\ufeff") for line in lines]
            rest = lines.pop()
            dropping = dropping and not lines
            count += len(lines)
            yield lines
    except UnicodeError as error:
        raise error_at(path, count + 1, f"{_not_text(error, encoding)}. {advice}") from error
    if rest or dropping:
        yield [rest]


def _not_text(error: UnicodeError, encoding: str) -> str:
    if not isinstance(error, UnicodeDecodeError):
        return f"not valid {encoding.upper()} ({error})"
    return f"the byte 0x{error.object[error.start]:02x} is not valid {encoding.upper()}"


def _decode(path: Source, encoding: str) -> Iterator[str]:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError as error:
        raise ParaphraseError(f"'{encoding}' is no text encoding. Try utf-8, utf-16 or cp1252.") from error
    decoder = codecs.getincrementaldecoder(encoding)()
    for block in chain(read_blocks(path), [b""]):
        state = decoder.getstate()
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            # The text before the bad byte goes out first, so that the caller knows the line.
            decoder.setstate(state)
            yield decoder.decode(block[: max(0, error.start + len(block) - len(error.object))])
            raise
        yield text


def _with_unix_line_ends(texts: Iterator[str]) -> Iterator[str]:
    """A lone CR ends lines only in a file that starts with no LF: as a stray, it would shift a bitext."""
    held, only_cr = "", None
    for text in texts:
        text = held + text
        held = "\r" * text.endswith("\r")
        text = text.removesuffix("\r")
        if only_cr is None and ("\n" in text or "\r" in text):
            only_cr = "\n" not in text
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
            text = text.replace("\r", "\n") if only_cr else text
        yield text
    if held:
        yield "\n"
