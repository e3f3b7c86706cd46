"""A study as a corpus: one part a class, each as JSON Lines and CSV, with every label and a data card."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .. import __version__
from ..errors import ParaphraseError
from .card import data_card
from .database import FORMAT_VERSION
from .intake import load_items
from .judgements import ASIDE, load
from .records import Item
from .results import DISCUSSION, ClassResult, class_results, mean_grades, substitution_results
from .sheets import Record, write_records, write_sheet
from .study import Study, collector_paused
from .summary import statistics

MANIFEST = "manifest.json"
_PAIR = ("id", "lang", "kind", "text", "paraphrase")
_ORIGIN = ("rule", "system", "score", "file", "line")
CLASS_COLUMNS = (*_PAIR, "origin", "verdict", "errors", "operations", "settled", "by", *_ORIGIN, "labels")
GRADED_COLUMNS = (*_PAIR, "grammaticality", "meaning", "passed", "by", *_ORIGIN, "evidence", "labels")
MISSED_COLUMNS = ("lang", "kind", "text", "paraphrase", "because", "judge", "by")
_ANSWERS = ("verdict", "errors", "revision", "operations", "grammaticality", "meaning", "comment")
OPEN_COLUMNS = ("id", "task", "lang", "text", "paraphrase", *_ANSWERS)
_LABEL = (
    "judge",
    "by",
    "role",
    "task",
    "verdict",
    "errors",
    "revisions",
    "grammaticality",
    "meaning",
    "comment",
)
LABEL_COLUMNS = (
    *_PAIR,
    *_LABEL,
    "criteria",
    "seconds",
    "at",
    "start",
    "end",
    "replacement",
    "edits",
    *_ORIGIN,
    "evidence",
)


def export(study: Study, folder: Path) -> dict[str, int]:
    """Write the corpus, and give the number of records in each part."""
    if folder.exists() and not folder.is_dir():
        raise ParaphraseError(f"{folder} is a file. Give a folder to write the corpus to.")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".draft-") as scratch:
        with study.reading(), collector_paused():
            counts = _write(study, Path(scratch))
        _publish(Path(scratch), folder)
    return counts


def _write(study: Study, folder: Path) -> dict[str, int]:
    corpus, stats = _Corpus(study), statistics(study)
    tables: dict[str, tuple[tuple[str, ...], list[Record]]] = {}
    classes = corpus.classes()
    for id, part in study.parts("class").items():
        tables[_file_name(part.name, tables)] = CLASS_COLUMNS, classes[id]
    names = dict(zip(study.parts("class"), tables, strict=True))
    if study.parts("substitution"):
        tables["substitution"] = GRADED_COLUMNS, list(corpus.graded())
    tables["study/missed"] = MISSED_COLUMNS, list(corpus.missed())
    tables["study/labels"] = LABEL_COLUMNS, list(corpus.labels())
    tables["study/unsettled"] = OPEN_COLUMNS, list(corpus.unsettled())
    (folder / "study").mkdir()
    for name, (columns, records) in tables.items():
        with _create(folder / f"{name}.jsonl") as lines, _create(folder / f"{name}.csv") as sheet:
            write_records(lines, records)
            write_sheet(sheet, columns, records)
    with _create(folder / "study" / "history.jsonl") as history:
        write_records(history, corpus.history)
    counts = {name: len(records) for name, (_, records) in tables.items()}
    for name, text in (("study/statistics.json", json.dumps(stats, indent=1, ensure_ascii=False)),
                       ("README.md", data_card(study, stats, names, counts))):  # fmt: skip
        with _create(folder / name) as file:
            file.write(text + "\n")
    return counts


def _create(path: Path) -> Any:
    return path.open("w", encoding="utf-8", newline="")


def _file_name(name: str, taken: dict[str, Any]) -> str:
    """A class is named by whoever wrote the candidates, so its name must not lead out of the folder."""
    stem = re.sub(r"[^\w-]+", "-", name.lower()).strip("-")[:60] or "class"
    while stem in taken or re.fullmatch(r"substitution|con|prn|aux|nul|(com|lpt)\d", stem):
        stem += "_"
    return stem


def _publish(draft: Path, folder: Path) -> None:
    """Replace only files that are as an earlier export left them: someone may have been labelling in one."""
    files = {path.relative_to(draft).as_posix(): _checksum(path) for path in sorted(draft.rglob("*.*"))}
    earlier = _exported(folder)
    for name in files:
        if (folder / name).exists() and _checksum(folder / name) != earlier.get(name):
            raise ParaphraseError(
                f"{folder / name} is not as an export left it, and would be overwritten. "
                "Move it, or export to another folder."
            )
    manifest = {"study_format": FORMAT_VERSION, "spacy_paraphrase": __version__, "sha256": files}
    (draft / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", "utf-8")
    (folder / "study").mkdir(exist_ok=True)
    for name in (*files, MANIFEST):
        (draft / name).replace(folder / name)
    for path in list(folder.glob("*.*")):
        if path.name in earlier.keys() - files.keys() and _checksum(path) == earlier[path.name]:
            path.unlink()


def _exported(folder: Path) -> dict[str, str]:
    if not (folder / MANIFEST).exists():
        return {}
    with suppress(ValueError, KeyError, TypeError):
        return dict(json.loads((folder / MANIFEST).read_bytes())["sha256"])
    raise ParaphraseError(f"{folder / MANIFEST} is not from an export of a study. Export to another folder.")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class _Corpus:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.items = load_items(study, "1")
        self.verdicts, self.grades = class_results(study), substitution_results(study)
        self._readings = {
            id: {"lang": lang, "kind": kind, "text": text}
            for id, lang, kind, text in study.rows(
                "SELECT readings.id, lang, kind, text FROM readings"
                " JOIN sources ON sources.id = source JOIN parts ON parts.id = part"
            )
        }
        self._labels: dict[int, Record] = {}  # by judgement
        self._standing: dict[int, list[Record]] = defaultdict(list)  # by item
        self.history = list(self._read_history())

    def _read_history(self) -> Iterator[Record]:
        judges = {judge.id: judge for judge in self.study.judges()}
        for id, state, judge, task, unit, item, *values, details, criteria, seconds, at in self.study.rows(
            "SELECT id, state, judge, task, unit, item, verdict, grammaticality, meaning, details, criteria,"
            " seconds, at FROM judgements ORDER BY id"
        ):
            label = {"judge": judges[judge].name, "by": judges[judge].by, "task": task}
            given = dict(zip(("verdict", "grammaticality", "meaning"), values, strict=True))
            given |= {"role": judges[judge].role if task != "substitution" else None, "criteria": criteria}
            label |= {name: value for name, value in given.items() if value}
            label |= load(details) | {"seconds": round(seconds, 3), "at": at}
            if "found" in label:
                label["found"] = [self.items[found].id for found in label["found"]]
            self._labels[id] = label
            if item and state == "live" and given["verdict"] != ASIDE:
                self._standing[item].append(label)
            yield ({"id": self.items[item].id} if item else self._readings[unit]) | {"state": state} | label

    def classes(self) -> dict[int, list[Record]]:
        parts: dict[int, list[Record]] = defaultdict(list)
        for id, result in self.verdicts.items():
            if result.outcome:
                parts[result.part] += self._class_records(self.items[id], result, self._standing[id])
        return parts

    def _class_records(self, item: Item, result: ClassResult, labels: list[Record]) -> Iterator[Record]:
        deciding = [label for label in labels if label["role"] != "third"]
        settled = (
            "discussion" if DISCUSSION in result.voices else "agreement" if len(deciding) > 1 else "one judge"
        )
        shared = _pair(item) | _origin(item)
        yield shared | {
            "origin": "candidate", "verdict": result.outcome, "errors": list(result.errors), "operations": [],
            "settled": settled, "by": _authors(deciding), "labels": labels,
        }  # fmt: skip
        for number, revision in enumerate(result.revisions, 1):
            label = self._labels[revision["judgement"]]
            yield shared | {
                "id": f"{item.id}-r{number}", "paraphrase": revision["text"], "score": None,
                "origin": "revision", "verdict": "correct", "errors": [],
                "operations": revision["operations"],
                "settled": "discussion" if settled == "discussion" else "one judge", "by": label["by"],
                "labels": [label],
            }  # fmt: skip

    def graded(self) -> Iterator[Record]:
        for id in sorted(self.grades):
            item, mean, labels = self.items[id], mean_grades(self.grades[id]), self._standing[id]
            grades = mean._asdict() | {"passed": mean.passed, "by": _authors(labels)}
            yield _pair(item) | grades | _origin(item) | {"evidence": item.evidence, "labels": labels}

    def missed(self) -> Iterator[Record]:
        for reading in (one for one in self.history if one["state"] == "live"):
            for one in reading.get("missed", ()):
                record = reading | {"paraphrase": one["text"], "because": one["because"]}
                yield {name: record[name] for name in MISSED_COLUMNS}

    def labels(self) -> Iterator[Record]:
        """In the form that `judge import` reads."""
        for id, labels in sorted(self._standing.items()):
            item = self.items[id]
            change = {
                name: getattr(item, name) for name in ("start", "end", "replacement", "edits", "evidence")
            }
            yield from (_pair(item) | label | change | _origin(item) for label in labels)

    def unsettled(self) -> Iterator[Record]:
        """Blind, with substitutions in seeded order, so that it can be handed to another judge."""
        query = "SELECT id, panel FROM items ORDER BY panel, CASE WHEN panel THEN draw ELSE id END"
        for id, panel in self.study.rows(query):
            if id not in self.grades and not (id in self.verdicts and self.verdicts[id].outcome):
                record = _pair(self.items[id]) | {"task": "substitution" if panel else "class"}
                yield {name: record[name] for name in OPEN_COLUMNS if name in record}


def _pair(item: Item) -> Record:
    return {name: getattr(item, name) for name in _PAIR}


def _origin(item: Item) -> Record:
    return {name: getattr(item, name) for name in _ORIGIN}


def _authors(labels: list[Record]) -> str:
    return " and ".join(sorted({label["by"] for label in labels}, reverse=True))
