"""Commands for the paraphrase classes: generate, and the tools for writing rules and lexicons."""

import json
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import ParaphraseError
from .options import Encoding, Output, Workers
from .suggest import Blocked, Input, Lang, Model, Protect, Rules, input_files

app = typer.Typer()
group = typer.Typer(help="List, check and extend the paraphrase classes.", no_args_is_help=True)
app.add_typer(group, name="classes")

Kinds = Annotated[
    str | None,
    typer.Option(metavar="A,B", help="Classes, such as lvc,passive; see `classes list`. [default: all]"),
]


@app.command()
def generate(
    input: Input = None,
    kinds: Kinds = None,
    output: Output = None,
    model: Model = None,
    lang: Lang = None,
    rules: Rules = None,
    protect: Protect = None,
    blocked: Blocked = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Write every candidate of the classes, as JSON Lines."""
    from tqdm import tqdm

    from ..files import open_output
    from ..pipeline.generate import generate as generate_records
    from ..pipeline.generate import read_numbered
    from ..pipeline.load import load_paraphraser, paraphrasers
    from ..propose.classes import available_kinds

    inputs = input_files(input, *(rules or ()), *(blocked or ()))
    settings: dict[str, Any] = {"mode": "generate", "kinds": _names(kinds), "protect": protect or None}
    nlp = load_paraphraser(
        model, lang, rules=rules or (), blocked=blocked or (), encoding=encoding, required=True, **settings
    )
    classes = available_kinds(nlp.lang or "xx", paraphrasers(nlp)[0].resources.rules)
    for kind in settings["kinds"] or ():
        if kind not in classes:
            raise ParaphraseError(f"'{kind}' is no paraphrase class. Choose from: {', '.join(classes)}.")
    if not classes:
        raise ParaphraseError(
            f"There are no paraphrase classes for '{nlp.lang}'. Give your own with --rules."
        )
    counts: Counter[str] = Counter()
    texts = 0
    with open_output(output, inputs) as file:
        found = generate_records(nlp, read_numbered(input or "-", encoding), workers)
        for records in tqdm(found, unit=" texts", delay=2, mininterval=0.2 if sys.stderr.isatty() else 10):
            texts += 1
            counts.update(record["kind"] for record in records)
            file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    by_kind = "".join(f"; {kind} {count:,}" for kind, count in counts.most_common())
    print(f"Texts: {texts:,}. Candidates: {counts.total():,}{by_kind}.", file=sys.stderr)


@group.command("list")
def list_classes(lang: Lang = None, rules: Rules = None) -> None:
    """Show each class with its rules and the sizes of its lexicons."""
    from ..propose.classes import load_classes, read_rules

    classes = load_classes(lang or "en", read_rules(rules or ()))
    if not classes:
        raise ParaphraseError(f"There are no paraphrase classes for the language '{lang}'.")
    for kind, found in classes.items():
        print(f"{kind}: {found.description}")
        print("  rules:", ", ".join(rule.name + "*" * (not rule.suggest) for rule in found.rules))
        print("  lexicons:", ", ".join(f"{name} ({len(table):,})" for name, table in found.lexicons.items()))
    print("* in generate mode only")


@group.command()
def check(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Rule files or folders. Without any, the installed classes.")
    ] = None,
    model: Model = None,
    lang: Lang = None,
) -> None:
    """Load rule files and run the examples of each rule."""
    from ..pipeline.load import load_model
    from ..propose.classes import read_rules
    from ..propose.classes.examples import ExampleChecker

    own = read_rules(files or ())
    nlp = load_model(model, lang, required=True)
    checker = ExampleChecker(nlp, own)
    rules = [
        rule for found in checker.classes.values() for rule in found.rules if not own or rule.file in own
    ]
    if not rules:
        raise ParaphraseError(f"There are no rules to check for the language '{nlp.lang}'.")
    failures = [f"{rule.file}: rule '{rule.name}': {why}" for rule in rules for why in checker.failures(rule)]
    for failure in failures:
        print(failure)
    examples = sum(len(rule.examples) for rule in rules)
    print(f"Rules: {len(rules)}. Examples: {examples}. Failures: {len(failures)}.")
    if failures:
        raise typer.Exit(1)


@group.command()
def extract(
    input: Input = None,
    kinds: Kinds = None,
    output: Output = None,
    model: Model = None,
    lang: Lang = None,
    rules: Rules = None,
    missing: Annotated[bool, typer.Option("--missing", help="Only the words that a lexicon lacks.")] = False,
    examples: Annotated[int, typer.Option(metavar="N", min=0, max=100, help="Sentences for each word.")] = 1,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
) -> None:
    """List the words that extraction patterns match, as TSV."""
    from tqdm import tqdm

    from ..files import open_output, read_texts, write_table
    from ..pipeline.batches import analyse
    from ..pipeline.load import load_model
    from ..propose.classes import read_rules
    from ..propose.classes.extract import extract as extract_words

    own, inputs = read_rules(rules or (), encoding), input_files(input, *(rules or ()))
    nlp = load_model(model, lang, required=True)
    texts = read_texts(input or "-", encoding)
    docs = tqdm(analyse(nlp, texts, workers), unit=" texts", delay=2, disable=None)
    with open_output(output, inputs) as file:
        rows = [
            [
                found.kind,
                found.pattern,
                found.words,
                found.count,
                "yes" if found.missing else "no",
                *found.examples,
            ]
            for found in extract_words(docs, nlp.lang or "xx", _names(kinds), own, examples)
            if found.missing or not missing
        ]
        header = [
            "kind",
            "pattern",
            "words",
            "count",
            "missing",
            *(f"example{n + 1}" for n in range(examples)),
        ]
        write_table(file, header, rows, "\t")


@group.command()
def lexicons(
    sources: Annotated[Path, typer.Option(metavar="DIR", help="A folder with the unpacked lexical sources.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write into.")],
    lang: Lang = None,
    texts: Annotated[
        list[Path] | None, typer.Option("--text", metavar="FILE", help="Text to parse for evidence. Repeats.")
    ] = None,
    parsed: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A parsed .spacy file, for evidence. Repeats.")
    ] = None,
    collection: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A collection, for evidence.")
    ] = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Rebuild a language's lexicons from sources and corpora."""
    from itertools import chain

    from ..collection import Collection
    from ..files import read_docs, read_texts
    from ..lang import get_language
    from ..pipeline.batches import analyse
    from ..pipeline.load import load_model
    from ..propose.classes import get_grammar

    nlp = load_model(model, lang, required=True) if texts or model else None
    code = (nlp.lang if nlp else lang) or "en"
    corpus: list[Iterable] = [read_docs(path, get_language(code).blank.vocab) for path in parsed or ()]
    if nlp:
        corpus += [analyse(nlp, read_texts(path, encoding)) for path in texts or ()]
    evidence = Collection.open(collection, code) if collection else None
    for name, rows in get_grammar(code).rebuild_lexicons(sources, output, chain(*corpus), evidence).items():
        print(f"{name}\t{rows:,} rows")


def evaluate_classes(
    gold: Annotated[Path, typer.Argument(help="The folder with the en_lvc_* sets and FAVA.")],
    paraphrasable: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Which gold constructions have a verb paraphrase.")
    ] = None,
    model: Model = None,
) -> None:
    """Score the English classes on gold data.

    That is the light-verb constructions that generate mode finds, and FAVA, a set of verb alternations
    with judgements of their acceptability.
    """
    from ..evaluate.classes import score_classes
    from ..pipeline.load import load_model

    for rate in score_classes(load_model(model, required=True), gold, paraphrasable):
        print(rate)


def _names(kinds: str | None) -> list[str] | None:
    if kinds is None:
        return None
    if names := kinds.lower().replace(",", " ").split():
        return names
    raise ParaphraseError("--kinds names no class. `spacy-paraphrase classes list` shows them.")
