"""Learning curves: figures 4 to 9 of the paper, over the amount of bilingual and of monolingual text."""

import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from ...build import Settings, Sources
from ...build.engines import open_engine
from ...build.run import Build
from ...build.workspace import Workspace
from ...errors import ParaphraseError
from ...files import open_output
from ...judge.figures import Bars, Chart, Section, Table, count
from ...judge.measures import ratio
from ...judge.render import as_page
from .counts import SLOT_GROUPS, Counts

Measure = Callable[["Point"], float | None]


@dataclass(frozen=True)
class Point:
    """One build. The monolingual tokens include the bitexts' own side."""

    sentence_pairs: int
    monolingual_tokens: int
    pivoted: int
    pivoted_above_th_p: int
    counts: Counts

    @classmethod
    def of(cls, build: Build) -> "Point":
        counts = Counts.of(build.pairs["pairs"], build.pairs["patterns"])
        pivot = next(entry for entry in build.accounts if entry["step"] == "pivot")
        return cls(
            sum(entry["kept"] for bitext in build.bitexts.values() for entry in bitext["accounts"]),
            int(build.text["counts"].sum()),
            pivot["read"],
            pivot["read"] - pivot["dropped"]["below th_p"],
            counts,
        )


def learning_curves(
    sources: Sources, settings: Settings, workspace: Workspace, points: int, log: Callable[[str], None]
) -> dict[str, list[Point]]:
    """Build from all the text, then from the first half of each bitext, its first quarter and so on.

    The monolingual files are then halved likewise. Builds share the steps that they have in common.
    """
    if not sources.bitexts:
        raise ParaphraseError("Learning curves need at least one --bitext.")
    log("Building from all the text")
    whole = Build(sources, settings, workspace)
    last = Point.of(whole)

    def curve(limit: str, unit: str) -> list[Point]:
        longest = max((entry["rows"] for entry in whole.accounts if entry.get("unit") == unit), default=0)
        found = []
        for size in (longest >> halvings for halvings in range(1, points) if longest >> halvings):
            log(f"Building from the first {size:,} {unit} of each corpus")
            limits: dict[str, Any] = {limit: size}
            found.append(Point.of(Build(replace(sources, **limits), settings, workspace)))
        return [*found[::-1], last]

    curves = {"bilingual": curve("max_pairs", "sentence pairs")}
    return curves | ({"monolingual": curve("max_mono_lines", "lines")} if sources.mono else {})


def write_curves(
    output: Path | None,
    sources: Sources,
    settings: Settings,
    points: int,
    numbers: Path | None = None,
    work: Path | None = None,
    workers: int | None = None,
    log: Callable[[str], None] = lambda message: None,
) -> None:
    """Write the curves as one HTML page, and as JSON to `numbers`. Without `work`, no shard is kept."""
    if output and numbers and output.resolve() == numbers.resolve():
        raise ParaphraseError(f"The page and the numbers cannot both go to {output}.")
    inputs = [*(path for bitext in sources.bitexts for path in bitext.paths), *sources.mono]
    with ExitStack() as stack:
        page = stack.enter_context(open_output(output, inputs))
        data = stack.enter_context(open_output(numbers, inputs)) if numbers else None
        folder = work or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="spacy-paraphrase-")))
        workspace = Workspace(
            folder, stack.enter_context(open_engine(workers)), lambda line: log(f"  {line}")
        )
        with workspace.locked():
            curves = learning_curves(sources, settings, workspace, points, log)
        page.write(as_page("Learning curves", [_section(*curve) for curve in curves.items()]))
        if data:
            json.dump({name: list(map(asdict, curve)) for name, curve in curves.items()}, data, indent=1)


def _section(name: str, points: Sequence[Point]) -> Section:
    if name == "bilingual":
        label, x = "Sentence pairs", [point.sentence_pairs for point in points]
        note = "Each bitext is cut to its first lines, so its side of the monolingual text shrinks too."
    else:
        label, x = "Monolingual tokens", [point.monolingual_tokens for point in points]
        note = "The bitexts are whole, and their own side counts as monolingual text."
    figures: list[Table | Chart | Bars] = [
        Chart(title, label, x, {line: list(map(of, points)) for line, of in lines.items()}, log=log)
        for title, log, lines in _figures()
    ]
    header = ["Sentence pairs", "Monolingual tokens", "Seeds", "Patterns", "Harvested"]
    rows = [
        (
            p.sentence_pairs,
            p.monolingual_tokens,
            p.counts.seed_pairs,
            sum(p.counts.patterns),
            p.counts.harvested_pairs,
        )
        for p in points
    ]
    figures.append(Table("The builds", header, [list(map(count, row)) for row in rows]))
    return Section(f"Over the amount of {name} text", figures, note)


def _figures() -> Iterator[tuple[str, str, dict[str, Measure]]]:
    """The title, logarithmic axes and lines of each figure."""

    def by_slots(measure: Callable[[Counts, slice], float | None]) -> dict[str, Measure]:
        def of(groups: slice) -> Measure:
            return lambda point: measure(point.counts, groups)

        return {
            "all": of(slice(None)),
            **{name: of(slice(at, at + 1)) for at, name in enumerate(SLOT_GROUPS)},
        }

    def counted(lines: dict[str, str]) -> dict[str, Measure]:
        return {name: attrgetter(f"counts.{field}") for name, field in lines.items()}

    pivoted: dict[str, Measure] = {
        "pivoted": attrgetter("pivoted"),
        "above th_p": attrgetter("pivoted_above_th_p"),
    }
    yield "Seed pairs (figure 4)", "xy", pivoted | counted({"after all filters": "seed_pairs"})
    yield "Patterns (figure 5)", "xy", by_slots(lambda counts, groups: sum(counts.patterns[groups]))
    coverage = by_slots(lambda counts, groups: ratio(100 * sum(counts.covered[groups]), counts.seed_pairs))
    yield "Per cent of seeds that give a pattern (figure 6)", "x", coverage
    sizes = ("harvested_pairs", "seed_pairs", "harvested_phrases", "seed_phrases")
    yield "Pairs and phrases (figure 7)", "xy", counted({field.replace("_", " "): field for field in sizes})
    yield "Harvested to seeds (figure 8)", "x", counted({"pairs": "pair_ratio", "phrases": "phrase_ratio"})
    yield "Pairs a phrase (figure 9)", "x", counted({"harvested": "harvested_yield", "seeds": "seed_yield"})
