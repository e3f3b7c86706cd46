"""The report on one collection."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ...collection import Collection
from ...collection.tables import KINDS, Tables
from ...errors import ParaphraseError
from ...files import open_output
from ...judge.figures import MISSING, Bars, Chart, Section, Table, count, decimal, percent
from ...judge.measures import ratio
from ...judge.render import as_page
from .counts import SLOT_GROUPS, Counts, surviving

PATTERNS_SHOWN, PAIRS_SHOWN = 12, 15
_STEP_NAMES = {
    "extract": "Phrase extraction",
    "prune": "Significance pruning",
    "pivot": "Pivoting and seed filters",
    "similarity": "Contextual similarity of seeds",
    "patterns": "Pattern induction",
}


def write_report(collection: Collection, output: Path | None) -> None:
    """One HTML page that needs no other file."""
    folder = collection.path
    if output and folder and output.resolve().is_relative_to(folder.resolve()):
        raise ParaphraseError(f"The report {output} must lie outside the collection.")
    manifest, tables = collection.manifest, collection.tables()
    counts = Counts.of(tables.pairs, tables.patterns)
    sections = [
        Section("What it holds", [_pairs(counts), *_pattern_counts(counts)]),
        Section("What each step kept and removed", list(_steps(manifest.get("steps", [])))),
        Section("Thresholds", list(_thresholds(tables.pairs, manifest.get("settings", {})))),
        Section("The strongest patterns", list(_strongest(collection, tables))),
        Section("Random pairs", list(_samples(collection, tables)), "Drawn before any ranking in context."),
        Section("How it was made", list(_origin(manifest))),
    ]
    title = f"Paraphrase collection {folder.resolve().name if folder else ''} ({collection.lang})"
    with open_output(output) as file:
        file.write(as_page(title, [section for section in sections if section.figures]))


def _pairs(counts: Counts) -> Table:
    rows = [
        ["Pairs", count(counts.seed_pairs), count(counts.harvested_pairs), decimal(counts.pair_ratio)],
        [
            "Phrases",
            count(counts.seed_phrases),
            count(counts.harvested_phrases),
            decimal(counts.phrase_ratio),
        ],
        ["Yield", decimal(counts.seed_yield), decimal(counts.harvested_yield), ""],
    ]
    note = "Each direction of a pair counts. Phrases are distinct left sides, and yield is pairs a phrase."
    return Table("Pairs", ["", "Seeds", "Harvested", "Harvested to seeds"], rows, note)


def _pattern_counts(counts: Counts) -> Iterator[Table]:
    if total := sum(counts.patterns):
        groups = zip(SLOT_GROUPS, counts.patterns, counts.covered, strict=True)
        rows = [
            [name, count(size), percent(size / total), count(seeds), percent(ratio(seeds, counts.seed_pairs))]
            for name, size, seeds in (*groups, ("all", total, sum(counts.covered)))
        ]
        yield Table("Patterns", ["With", "Patterns", "Share", "Seeds covered", "Of all seeds"], rows)


def _steps(steps: list[dict[str, Any]]) -> Iterator[Table | Bars]:
    if corpora := [step for step in steps if "corpus" in step]:
        rows = [
            [step["corpus"], count(step["read"]), count(step["kept"]), _listed(_dropped(step)) or MISSING]
            for step in corpora
        ]
        yield Table("Reading", ["Corpus", "Lines", "Kept", "Skipped"], rows)
    for step in (step for step in steps if "corpus" not in step):
        name = _STEP_NAMES.get(step["step"], step["step"].capitalize())
        title = f"{name} ({step['pivot']})" if "pivot" in step else name
        parts = {"gave a pattern" if step["step"] == "patterns" else "kept": step["kept"], **_dropped(step)}
        yield Bars(title, parts, f"Of {count(step['read'])} {step.get('unit', 'items')}.")
        # On a large corpus th_p removes so much that the other filters would not show beside it.
        if 2 * (unlikely := parts.get("below th_p", 0)) > step["read"]:
            rest = {reason: size for reason, size in parts.items() if reason != "below th_p"}
            yield Bars(
                "Seed filters after th_p", rest, f"Of {count(step['read'] - unlikely)} {step['unit']}."
            )


def _dropped(step: Mapping[str, Any]) -> dict[str, int]:
    return {reason: size for reason, size in Counter(step["dropped"]).most_common() if size}


def _thresholds(pairs: np.ndarray, settings: Mapping[str, Any]) -> Iterator[Chart]:
    for name, column, group, remark in (
        ("th_p", "probability", "seeds", "A harvested pair has that of its pattern's likeliest seed. "),
        ("th_s", "similarity", "contexts", ""),
    ):
        used = settings.get(group, {}).get(name, 0)
        thresholds = [used, *(step / 20 for step in range(1, 19) if step / 20 > used)]
        # The first point is every pair, though storage may have rounded some to just below the threshold.
        if lines := surviving(pairs, column, [-1, *thresholds[1:]]):
            note = f"{remark}Pairs with no known {column} are left out."
            yield Chart(f"Pairs against {name}", f"Least {column}", thresholds, lines, log="y", note=note)


def _phrases(collection: Collection, tables: Tables, pair: np.void) -> list[str]:
    rows = (tables.phrases.row(pair[side]) for side in ("source", "target"))
    return [collection.text([tables.words[word] for word in row]) for row in rows]


def _strongest(collection: Collection, tables: Tables) -> Iterator[Table]:
    patterns = tables.patterns
    header = ["Pattern", "Seeds", "Attested", "Harvested", "Reliability", "A seed", "A harvested pair"]
    every, fruitful = np.arange(len(patterns)), np.flatnonzero(patterns["harvested"])
    for title, column, among in (
        ("Supported by the most seeds", "support", every),
        ("The most reliable of those that harvested", "reliability", fruitful),
        ("The largest harvests", "harvested", fruitful),
    ):
        best = among[np.lexsort((-patterns["support"][among], -patterns[column][among]))]
        distinct: dict[frozenset[int], int] = {}  # a pattern and its reverse say the same
        for index in best[: 2 * PATTERNS_SHOWN].tolist():
            distinct.setdefault(frozenset(patterns[["source", "target"]][index].tolist()), index)
        shown = list(distinct.values())[:PATTERNS_SHOWN]
        pairs = tables.pairs[np.isin(tables.pairs["pattern"], shown)]
        if rows := [_pattern_row(collection, tables, at, pairs[pairs["pattern"] == at]) for at in shown]:
            yield Table(title, header, rows, "Each example is the pattern's pair with the best score.")


def _pattern_row(collection: Collection, tables: Tables, index: int, pairs: np.ndarray) -> list[str]:
    pattern = collection.pattern(index)
    by_kind = (pairs[pairs["kind"] == kind] for kind in range(len(KINDS)))
    examples = [
        " → ".join(_phrases(collection, tables, own[own["score"].argmax()])) if len(own) else MISSING
        for own in by_kind
    ]
    tried = (pattern.attested, pattern.harvested) if pattern.attested else (None, None)
    sizes = map(count, (pattern.support, *tried))
    return [f"{pattern.phrase} → {pattern.paraphrase}", *sizes, decimal(pattern.reliability), *examples]


def _samples(collection: Collection, tables: Tables) -> Iterator[Table]:
    columns = ("score", "probability", "similarity")
    for kind, name in enumerate(KINDS):
        among = np.flatnonzero(tables.pairs["kind"] == kind)
        drawn = np.random.default_rng(0).choice(among, min(len(among), PAIRS_SHOWN), replace=False)
        rows = [
            [
                *_phrases(collection, tables, pair),
                *(MISSING if np.isnan(pair[column]) else decimal(pair[column]) for column in columns),
            ]
            for pair in tables.pairs[drawn]
        ]
        if rows:
            yield Table(
                f"{name.capitalize()} pairs", ["Phrase", "Paraphrase", "Score", "p", "Similarity"], rows
            )


def _origin(manifest: Mapping[str, Any]) -> Iterator[Table]:
    if inputs := manifest.get("inputs"):
        rows = [
            [file["role"], file["name"], count(file.get("bytes")), file.get("sha256", MISSING)[:12]]
            for file in inputs
        ]
        yield Table("Inputs", ["Role", "File", "Bytes", "SHA-256"], rows)
    settings = {**manifest.get("settings", {}), "tokenizer": manifest.get("tokenizer", {})}
    rows = [[group, _listed(values)] for group, values in settings.items() if values]
    yield Table("Settings", ["Group", "Values"], [*rows, ["written by", manifest["written_by"]]])
    if credits := manifest.get("credits"):
        lines = credits if isinstance(credits, list) else [credits]
        yield Table("Credits", [""], [[_listed(line)] for line in lines])


def _listed(values: Any) -> str:
    if isinstance(values, Mapping):
        return ", ".join(
            f"{name}\N{NBSP}=\N{NBSP}{value}" for name, value in values.items() if value is not None
        )
    return str(values)
