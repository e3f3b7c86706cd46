"""The `judge` commands: the workbench."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import ParaphraseError, require
from .options import CollectionDir, Encoding, Output
from .suggest import counted

if TYPE_CHECKING:
    from ..judge.intake import Intake

app = typer.Typer()
group = typer.Typer(
    help="Judge paraphrases in a web page, and build corpora from them.", no_args_is_help=True
)
app.add_typer(group, name="judge")

Task = StrEnum("Task", ["class", "substitution"])
Author = StrEnum("Author", ["person", "model"])
Role = StrEnum("Role", ["first", "second", "third"])

Database = Annotated[Path, typer.Argument(metavar="DB", help="The study: one SQLite file.")]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=2**32, metavar="N", help="Seed of a new study's samples. [default: 0]"),
]
SecondShare = Annotated[
    float | None,
    typer.Option(
        metavar="P",
        help="Share of rejected candidates that the second judge sees, in a new study. [default: 0.1]",
    ),
]
Judges = Annotated[
    int, typer.Option(min=1, max=1000, metavar="N", help="Judges to split the substitutions among.")
]
Shared = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Phrases that two judges grade. [default: an eighth]")
]
DefaultLang = Annotated[
    str, typer.Option("--lang", metavar="CODE", help="Language of records that name none.")
]
Rules = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="PATH", help="Your own class files, for their criteria."),
]


@group.command()
def add(
    db: Database,
    file: Annotated[
        Path, typer.Argument(help="JSON Lines from `generate` or `suggest --json`; - for standard input.")
    ],
    sources: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The text that was given to `generate`, to estimate coverage."),
    ] = None,
    sentences: Annotated[
        int, typer.Option(min=0, metavar="N", help="Source sentences to sample for coverage.")
    ] = 750,
    task: Annotated[
        Task | None,
        typer.Option(help="By default, classes get verdicts and substitutions get the two scales."),
    ] = None,
    rules: Rules = None,
    judges: Judges = 1,
    shared: Shared = None,
    second_share: SecondShare = None,
    seed: Seed = None,
    lang: DefaultLang = "en",
    encoding: Encoding = "utf-8",
) -> None:
    """Add candidates to a study, which is created if need be."""
    from ..judge.intake import Intake, Split
    from ..judge.records import read_candidates
    from ..judge.study import Study

    with Study.extend(db, seed, second_share) as study:
        intake = Intake(study, rules or ())
        for item in read_candidates(file, lang, encoding):
            intake.add(item, task and task.value)
        if not intake.added and not intake.known:
            raise ParaphraseError(f"{file} holds no candidates.")
        intake.deal(Split(judges, shared))
        if sources:
            intake.add_sources(sources, sentences, encoding)
        report = _added(intake)
    typer.echo(report, err=True)


@group.command()
def sample(
    db: Database,
    file: Annotated[Path, typer.Option("--input", metavar="FILE", help="Test sentences, one a line.")],
    collection: CollectionDir = None,
    phrases: Annotated[
        int, typer.Option(min=1, metavar="N", help="Phrases to draw, five paraphrases each.")
    ] = 80,
    judges: Judges = 1,
    shared: Shared = None,
    min_words: Annotated[int, typer.Option(metavar="N", help="Shortest sentence.")] = 10,
    max_words: Annotated[int, typer.Option(metavar="N", help="Longest sentence.")] = 30,
    any_phrase: Annotated[
        bool, typer.Option("--any-phrase", help="Also phrases with no harvested paraphrase.")
    ] = False,
    seed: Seed = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Draw a sample of a collection's substitutions to grade.

    The design is that of Fujita, Isabelle and Kuhn (2012).
    """
    from ..collection import open_collection
    from ..files import read_texts
    from ..judge.intake import Intake, Split
    from ..judge.sampling import Design, sample_substitutions
    from ..judge.study import Study

    table = open_collection(collection)
    design = Design(phrases, min_words, max_words, not any_phrase)
    with Study.extend(db, seed) as study:
        drawn = sample_substitutions(table, read_texts(file, encoding), design, study.seed)
        intake = Intake(study)
        for item in drawn.items:
            intake.add(item)
        intake.deal(Split(judges, shared))
        report = _added(intake)
    more = "more text" if any_phrase else "more text or --any-phrase"
    short = f" That is fewer than the {phrases:,} asked for: try {more}." * (drawn.places < phrases)
    typer.echo(
        f"Drew {min(phrases, drawn.places):,} of {drawn.places:,} phrase tokens ({drawn.phrases:,} distinct) "
        f"in {counted(drawn.sentences, 'sentence')}.{short}\n{report}",
        err=True,
    )


def _added(intake: "Intake") -> str:
    from ..judge.render import printable

    parts = intake.study.parts()
    counts = ", ".join(f"{printable(parts[part].name)} {count:,}" for part, count in intake.added.items())
    added, known = counted(intake.added.total(), "candidate"), intake.known.total()
    return (
        f"Added {added} to {intake.study.path}{counts and f' ({counts})'}."
        + f" {known:,} were repeats, or in the study already." * bool(known)
    )


@group.command("import")
def import_(
    db: Database,
    file: Annotated[Path, typer.Argument(help="Labels as CSV, TSV or JSON Lines.")],
    judge: Annotated[str, typer.Option(metavar="NAME", help="The judge, for rows that name none.")] = "",
    by: Annotated[Author | None, typer.Option(help="Who gave the labels, for rows that do not say.")] = None,
    role: Annotated[
        Role | None, typer.Option(help="A new judge's role. [default: the next that is open]")
    ] = None,
    corpora: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder of the files that rows refer to by line.")
    ] = None,
    rules: Rules = None,
    second_share: SecondShare = None,
    seed: Seed = None,
    lang: DefaultLang = "en",
    encoding: Encoding = "utf-8",
) -> None:
    """Import labels that a person or a model gave elsewhere."""
    from ..judge.importing import Defaults, import_labels
    from ..judge.intake import Intake
    from ..judge.render import printable
    from ..judge.study import Study

    with Study.extend(db, seed, second_share) as study:
        intake, before = Intake(study, rules or ()), study.judges()
        counts = import_labels(
            intake, file, Defaults(judge, by or "", role and role.value, lang), corpora, encoding
        )
        intake.known.clear()  # Several judges' rows on one candidate are no repeats.
        lines = [_added(intake)] if intake.added else []
        joined = [one for one in study.judges() if one.role and one not in before]
    notes = {
        "changed": "replaced the judge's earlier label",
        "known": "were in the study already",
        "repeated": "were overruled by a later row",
        "unlabelled": "had no label",
    }
    others = "".join(f" {counts[name]:,} rows {note}." for name, note in notes.items() if counts[name])
    lines.append(f"Imported {counted(counts['new'] + counts['changed'], 'label')}.{others}")
    lines += [f"{printable(one.name)} is a {one.role} judge." for one in joined]
    typer.echo("\n".join(lines), err=True)


@group.command()
def serve(
    db: Database,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8765,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs the access token.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A further host name that judges use.")
    ] = None,
    token: Annotated[
        str | None,
        typer.Option(envvar="SPACY_PARAPHRASE_TOKEN", help="The access token, in place of a random one."),
    ] = None,
) -> None:
    """Serve the judging page until interrupted."""
    for module in ("flask", "waitress"):
        require(module, "judge")
    from ..judge import server
    from ..judge.access import Access
    from ..judge.study import Study

    access = Access.of(host, allow_host or (), token)
    with Study(db) as study:
        server.serve(
            study, host, port, access, lambda url: typer.echo(f"Judge {db} at {url} (Ctrl-C stops)", err=True)
        )


@group.command()
def stats(
    db: Database,
    as_json: Annotated[bool, typer.Option("--json", help="Every figure, curves included, as JSON.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page with the charts.")
    ] = None,
) -> None:
    """Show a study's precision, grades, agreement and pace."""
    from ..files import open_output
    from ..judge import Study, statistics
    from ..judge.figures import sections
    from ..judge.render import as_page, as_text

    with Study.read_while_checking(db) as study:
        figures = statistics(study)
    if html:
        with open_output(html, inputs=[db]) as page:
            page.write(as_page(figures["study"], sections(figures)))
    with open_output(None) as out:
        print(json.dumps(figures, ensure_ascii=False) if as_json else as_text(sections(figures)), file=out)


@group.command()
def export(
    db: Database, folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write.")]
) -> None:
    """Write the corpus as JSON Lines and CSV, with a data card."""
    from ..judge import Study
    from ..judge.export import export

    with Study(db) as study:
        counts = export(study, folder)
    parts = ", ".join(f"{name} {count:,}" for name, count in counts.items() if "/" not in name)
    waiting = counts["study/unsettled"]
    note = f" {waiting:,} candidates with no outcome yet are in study/unsettled.csv." * bool(waiting)
    typer.echo(f"Wrote {folder} ({parts}).{note}", err=True)


@group.command()
def blocklist(
    db: Database,
    output: Output = None,
    below: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Block what passes less often.")
    ] = 0.5,
    min_pair: Annotated[
        int, typer.Option(min=1, metavar="N", help="Judged sentences needed to block a pair.")
    ] = 1,
    min_pattern: Annotated[
        int,
        typer.Option(
            min=1, metavar="N", help="Judged pairs needed to block a pattern, or sentences for a rule."
        ),
    ] = 3,
    class_rules: Annotated[bool, typer.Option("--class-rules", help="Also block rules of classes.")] = False,
) -> None:
    """List the pairs and patterns that failed.

    The table is for `suggest --blocked` and `pipe.load_blocked`.
    """
    from ..files import open_output, write_table
    from ..judge import Study
    from ..judge.feedback import BLOCKED_COLUMNS, Blocking, blocked

    with Study(db) as study:
        rows = blocked(study, Blocking(below, min_pair, min_pattern, class_rules))
    with open_output(output, inputs=[db]) as file:
        write_table(file, BLOCKED_COLUMNS, rows)
    typer.echo(
        f"Listed {counted(len(rows), 'row')} to block."
        if rows
        else "Nothing has failed often enough to block.",
        err=True,
    )
