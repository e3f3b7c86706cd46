"""Commands that apply the component: suggest, expand and augment."""

import os
import re
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import ParaphraseError
from .options import CollectionDir, Encoding, Output, Workers

if TYPE_CHECKING:
    from spacy.language import Language

app = typer.Typer()


def _option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, show_default=False)


Input = Annotated[
    Path | None, _option("--input", "FILE", "A text a line, JSON Lines, a .spacy file, or a folder of these.")
]
Model = Annotated[
    str | None,
    _option("--model", "NAME", "A spaCy pipeline, by name or path, or blank:en. [default: en_core_web_sm]"),
]
Lang = Annotated[str | None, _option("--lang", "CODE", "The language, if no pipeline or collection says it.")]
Kinds = Annotated[
    str | None,
    _option(
        "--kinds", "A,B", "Any of seed, harvested, pattern, custom, and classes such as lvc. [default: all]"
    ),
]
MinScore = Annotated[
    float | None,
    _option("--min-score", "P", "Drop proposals that score lower. [default: 0.8; 0.6 in expand]"),
]
Protect = Annotated[list[str] | None, _option("--protect", "PHRASE", "A phrase never to change. Repeats.")]
Glossaries = Annotated[
    list[Path] | None, _option("--glossary", "FILE", "A table of your own pairs. Repeats.")
]
Blocked = Annotated[
    list[Path] | None, _option("--blocked", "FILE", "A table of pairs never to propose. Repeats.")
]
Rules = Annotated[list[Path] | None, _option("--rules", "FILE", "A rule file of your own. Repeats.")]
RankerFile = Annotated[Path | None, _option("--ranker", "FILE", "Ranker weights from `evaluate fit`.")]
Scorers = Annotated[
    list[str] | None, _option("--scorer", "NAME", "A scorer plug-in, such as neural. Repeats.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON Lines, a line for each input.")]


@app.command()
def suggest(
    context: typer.Context,
    text: Annotated[str | None, typer.Argument(help="A text. Without it or --input, standard input.")] = None,
    input: Input = None,
    output: Output = None,
    as_json: AsJson = False,
    evidence: Annotated[bool, typer.Option("--evidence", help="Show why each proposal is made.")] = False,
    model: Model = None,
    lang: Lang = None,
    collection: CollectionDir = None,
    kinds: Kinds = None,
    min_score: MinScore = None,
    max_per_span: Annotated[
        int | None, _option("--max-per-span", "N", "Proposals for one place. [default: 5]")
    ] = None,
    protect: Protect = None,
    glossaries: Glossaries = None,
    blocked: Blocked = None,
    rules: Rules = None,
    ranker: RankerFile = None,
    scorers: Scorers = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Propose paraphrases for a text, a file or standard input."""
    from ..files import open_output
    from ..pipeline.suggest import in_order, suggestions

    texts = _texts(text, input, encoding, keep_blank=as_json)
    nlp = _pipeline(context.params)
    if text and nlp.lang != "ja" and len(re.findall("[ぁ-ヿ]", text)) > len(text) / 5:
        typer.echo(f"The pipeline is for '{nlp.lang}'. For Japanese text, add --lang ja.", err=True)
    with open_output(output, _inputs(context.params)) as file:
        work = partial(suggestions, nlp, as_json, evidence)
        found = in_order(nlp, work, texts, workers, _is_typed(text, input))
        for number, printed in enumerate(found):
            typer.echo("\n" * bool(number and not as_json) + printed, file)


@app.command()
def expand(
    context: typer.Context,
    text: Annotated[
        str | None, typer.Argument(metavar="[QUERY]", help="Without it or --input, standard input.")
    ] = None,
    input: Input = None,
    output: Output = None,
    as_json: AsJson = False,
    n: Annotated[
        int, typer.Option("--n", "-n", min=1, metavar="N", help="Alternatives to each query, at most.")
    ] = 5,
    model: Model = None,
    lang: Lang = None,
    collection: CollectionDir = None,
    kinds: Kinds = None,
    min_score: MinScore = None,
    protect: Protect = None,
    glossaries: Glossaries = None,
    blocked: Blocked = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Give alternatives to search queries.

    Each line has the query, an alternative and its score.
    """
    from ..files import open_output
    from ..pipeline.expand import MIN_SCORE
    from ..pipeline.suggest import expansion_lines, in_order

    texts = _texts(text, input, encoding, keep_blank=as_json)
    nlp = _pipeline(context.params, trained=False)
    work = partial(expansion_lines, nlp, n, MIN_SCORE if min_score is None else min_score, as_json)
    with open_output(output, _inputs(context.params)) as file:
        for line in in_order(nlp, work, texts, workers, _is_typed(text, input)):
            typer.echo(line, file)


@app.command()
def augment(
    context: typer.Context,
    source: Annotated[
        Path, typer.Argument(metavar="IN", help="A .spacy, JSON Lines or text file, a folder, or -.")
    ],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="A .spacy, .jsonl or .txt file, or -.")],
    n: Annotated[
        int, typer.Option("--n", "-n", min=1, metavar="N", help="Variants of each text, at most.")
    ] = 2,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same variants.")] = 0,
    max_edits: Annotated[
        int | None,
        _option(
            "--max-edits", "N", "Paraphrases in one variant, at most. [default: about one for 50 characters]"
        ),
    ] = None,
    keep_originals: Annotated[
        bool, typer.Option("--keep-originals", help="Write the originals too.")
    ] = False,
    model: Model = None,
    lang: Lang = None,
    collection: CollectionDir = None,
    kinds: Kinds = None,
    min_score: MinScore = None,
    protect: Protect = None,
    glossaries: Glossaries = None,
    blocked: Blocked = None,
    rules: Rules = None,
    ranker: RankerFile = None,
    scorers: Scorers = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Write rewritten training data with its labels."""
    from ..pipeline.augment import Augmentation

    augmentation = Augmentation(_pipeline(context.params), n, seed, max_edits, keep_originals)
    counts = augmentation.run(source, target, encoding, _inputs(context.params), workers)
    originals = "The originals are included." if keep_originals else "--keep-originals adds the originals."
    typer.echo(
        f"Wrote {counted(counts['variants'], 'variant')} of {counted(counts['read'], 'text')}; "
        f"{counts['unchanged']:,} had none. {originals}",
        err=True,
    )


def _pipeline(options: dict[str, Any], trained: bool = True) -> "Language":
    """The pipeline that the options which these commands share describe."""
    from ..pipeline.load import load_paraphraser

    names = ("model", "lang", "collection", "min_score", "max_per_span", "ranker", "encoding")
    given = {name: options[name] for name in names if options.get(name) is not None}
    repeated = ("protect", "scorers", "glossaries", "blocked", "rules")
    given |= {name: list(options[name]) for name in repeated if options.get(name)}
    if options.get("kinds") is not None:
        given["kinds"] = options["kinds"].lower().replace(",", " ").split()
    return load_paraphraser(**given, trained=trained)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def input_files(*paths: Path | None) -> list[Path]:
    """The files that an output must not replace."""
    from ..files import text_files

    return [file for path in paths if path for file in text_files(path)]


def _inputs(options: dict[str, Any]) -> list[Path]:
    repeated = (path for name in ("glossaries", "blocked", "rules") for path in options.get(name) or ())
    return input_files(options.get("input"), options.get("ranker"), *repeated)


def _texts(text: str | None, path: Path | None, encoding: str, keep_blank: bool) -> Iterable[str]:
    from ..files import read_texts

    if text is not None and path is not None:
        raise ParaphraseError("Give a text or --input, not both.")
    if text is None or text == "-":
        return read_texts(path or "-", encoding, keep_blank=keep_blank)
    if not text.isprintable() and any("\ud800" <= char <= "\udfff" for char in text):
        raise ParaphraseError("The text is not valid UTF-8.")
    if os.path.isfile(text) and "." in text:
        typer.echo(f"Taking '{text}' as the text itself. To read that file, give it with --input.", err=True)
    return [text]


def _is_typed(text: str | None, path: Path | None) -> bool:
    return text in (None, "-") and path is None and sys.stdin.isatty()
