"""Translation memories: TMX and XLIFF through lxml, and gettext PO through Babel."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from ...errors import ParaphraseError
from ..streams import MAX_LINE, error_at, suffix_of
from .elements import unit_batches
from .po import po_units
from .tmx import tmx_units
from .units import UNTRANSLATED, Languages, Unit
from .xliff import xliff_units

SUFFIXES = (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".po")


def is_memory(path: Path) -> bool:
    return suffix_of(path) in (*SUFFIXES, ".xml")


def read_memory(
    path: Path, languages: Languages, encoding: str, skipped: Counter[str]
) -> Iterator[tuple[str, str]]:
    """The finished units that have both languages, whichever of them was the source."""
    units = po_units(path, languages, encoding) if suffix_of(path) == ".po" else _xml_units(path, languages)
    ours, pivot = languages
    seen: set[str] = set()
    matched = False
    for texts, problem in units:
        if not matched:
            matched = ours in texts and pivot in texts
            seen.update(islice(texts, max(0, 50 - len(seen))))
        left, right = texts.get(ours), texts.get(pivot)
        if problem == UNTRANSLATED or not left or not right:
            skipped[UNTRANSLATED] += 1
        elif problem or len(left) > MAX_LINE or len(right) > MAX_LINE:
            skipped[problem or "over-long unit"] += 1
        else:
            yield left, right
    if seen and not matched:
        raise ParaphraseError(
            f"{path} has no unit in both {ours} and {pivot}. "
            f"Its languages are {', '.join(sorted(seen))}: name two of them with --lang and --bitext."
        )


def _xml_units(path: Path, languages: Languages) -> Iterator[Unit]:
    def read(elements: list) -> list[Unit]:
        try:
            is_tmx = elements[0].tag.endswith("tu")
            return list(tmx_units(elements) if is_tmx else xliff_units(elements, languages))
        except RecursionError:
            raise error_at(path, elements[0].sourceline, "elements are nested past a limit.") from None

    return chain.from_iterable(map(read, unit_batches(path)))
