"""The data card of an exported corpus."""

from collections.abc import Iterator
from typing import Any

from .. import __version__
from .figures import sections
from .importing import IMPORTED
from .render import as_markdown, markdown
from .study import Part, Study

_FILES = {
    "substitution": "Each graded substitution, with its judges' mean grades.",
    "study/missed": "Paraphrases that were missed in the sentences read for exhaustiveness.",
    "study/labels": "Every standing label, as `judge import` reads them.",
    "study/unsettled": "Candidates with no outcome yet. Fill in the sheet and `judge import` it.",
}

_FIELDS = """\
`study/history.jsonl` has every judgement ever saved, replaced and undone ones too, and
`study/statistics.json` has the figures below. In the CSV files, a cell that a spreadsheet would take for a
formula starts with an added `'`.

## Fields

| Field | Meaning |
|---|---|
| `text`, `paraphrase` | The source, and the whole reworded text. |
| `origin` | `candidate`, as generated, or `revision`, as a judge rewrote it. |
| `verdict` | `correct`, `incorrect` or `deferred`. The `correct` records are the paraphrase examples. |
| `errors`, `operations` | The error types of an incorrect candidate, and the operations of a revision. |
| `settled` | By `one judge`, by the `agreement` of two, or by their `discussion`. |
| `grammaticality`, `meaning`, `passed` | Grades from 1 to 5, and whether they reach 4 and 3. |
| `by` | Who gave the labels that decided it: `person`, `model`, or `person and model`. |
| `labels` | Each judge's own label, with `by`, the version of the `criteria`, and the `seconds` it took. |
| `rule`, `system`, `score`, `evidence`, `file`, `line` | Where the candidate came from. |"""

_LIMITS = """\
## Terms and limits

- The sentences keep the licence of their source texts. State it here before you share the corpus.
- The files name the judges and hold their comments.
- A class has only what its patterns and lexicons generate. Exhaustiveness estimates how much that is."""


def data_card(study: Study, stats: dict[str, Any], names: dict[int, str], counts: dict[str, int]) -> str:
    parts = study.parts("class")
    holds = _FILES | {
        name: f"The settled candidates of the class {markdown(parts[id].name)}, and their revisions."
        for id, name in names.items()
    }
    files = [
        f"| `{name}.jsonl`, `{name}.csv` | {count:,} | {holds[name]} |" for name, count in counts.items()
    ]
    blocks = [
        f"# Paraphrase corpus: {markdown(stats['study'])}",
        f"Exported by spacy-paraphrase {__version__}. {_authorship(stats['judges'])}",
        "## Files",
        "\n".join(["| Files | Records | Content |", "|---|--:|---|", *files]),
        _FIELDS,
        "## Procedure",
        *_procedure(study, stats),
        *(block for part in parts.values() for block in _class(study, part)),
        "## Statistics",
        as_markdown(sections(stats)),
        _LIMITS,
    ]
    return "\n\n".join(filter(None, blocks))


def _authorship(judges: list[dict[str, Any]]) -> str:
    people, models = (
        sum(one["judgements"] for one in judges if one["by"] == by) for by in ("person", "model")
    )
    if people and models:
        return (
            f"Of its standing judgements, {people:,} were given by people and {models:,} are model-labelled."
        )
    if models:
        return "It is model-labelled: no person gave any of its labels."
    return "All its labels were given by people." if people else "Nothing has been judged yet."


def _procedure(study: Study, stats: dict[str, Any]) -> Iterator[str]:
    if stats["classes"] and study.with_role("second"):
        yield (
            "Classes follow Fujita and Inui (2005). The first judge is given every candidate. The second is "
            "given, without the verdict, those that the first accepted and "
            f"{study.second_share:.0%} of the rest (seed {study.seed}). Where they differ, a discussion "
            "ends in agreement or a deferral."
        )
    elif stats["classes"]:
        yield "Classes have no second judge, so the first judge's verdicts stand unchecked."
    if stats["substitution"]:
        yield "Substitutions are graded on the two five-point scales of Fujita, Isabelle and Kuhn (2012)."
    query = "SELECT count(*) FROM judgements WHERE state = 'live' AND uid LIKE ?"
    if imported := study.value(query, f"{IMPORTED}%"):
        yield (
            f"Imported labels: {imported:,}. They were given outside the workbench, which cannot say that "
            "their judges worked blind or by the criteria below."
        )


def _class(study: Study, part: Part) -> Iterator[str]:
    yield f"### Class {markdown(part.name)} ({markdown(part.lang)})"
    yield markdown(part.description)
    corpora = study.rows("SELECT name, sentences FROM corpora WHERE part = ?", part.id)
    if corpora:
        yield "Generated from " + ", ".join(f"{markdown(name)} ({n:,} texts)" for name, n in corpora) + "."
    for version in study.criteria_history(part.id):
        yield f"Criteria, version {version.version}:"
        yield "\n".join(f"- {markdown(line)}" for line in version.criteria)
    latest = study.criteria(part.id)
    for title, terms in (("Error types", latest.errors), ("Revision operations", latest.operations)):
        yield f"{title}:"
        yield "\n".join(f"- **{markdown(name)}**: {markdown(meaning)}" for name, meaning in terms.items())
