"""Commands that measure and fit the ranker, and that make the data it ships with."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import ParaphraseError
from .classes import evaluate_classes
from .options import CollectionDir, Encoding, Output

if TYPE_CHECKING:
    from ..evaluate.examples import Example, Examples

app = typer.Typer()
group = typer.Typer(help="Score on gold data, and fit the ranker.", no_args_is_help=True)
app.add_typer(group, name="evaluate")
group.command("classes")(evaluate_classes)

GOLD_HELP = "The folder with en_subst_swords.jsonl and en_subst_coinco.jsonl."
Model = Annotated[str | None, typer.Option(metavar="NAME", help="A spaCy pipeline, by name or path.")]
Labels = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Labels, as `judge import` reads them. Repeats.")
]
Corpora = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder of the files that labels refer to.")
]
Scorers = Annotated[
    list[str] | None, typer.Option("--scorer", metavar="NAME", help="Also this scorer. Repeats.")
]


@group.command()
def swords(
    gold: Annotated[Path, typer.Argument(help=GOLD_HELP)],
    labels: Labels = None,
    corpora: Corpora = None,
    scorers: Scorers = None,
    collection: CollectionDir = None,
    model: Model = None,
) -> None:
    """Score the ranker on people's judgements of substitutes.

    The figure is how often most judges accept the top proposal for a word of the Swords benchmark,
    cross-validated.
    """
    from ..evaluate.examples import SWORDS, read_gold
    from ..evaluate.swords import cross_validate

    targets = len(read_gold(gold / SWORDS))
    examples = _examples(model, collection)
    others = _judged(examples, labels, [], corpora) + examples.coinco(gold)
    tested = examples.swords(gold)
    for used in [[], scorers] if scorers else [[]]:
        for precision in cross_validate(tested, others, targets, used):
            print(f"{' + '.join(['ranker', *used])}, {precision}")


@group.command()
def samples(
    labels: Annotated[list[Path], typer.Argument(help="Label files with a `system` column.")],
    encoding: Encoding = "utf-8",
    corpora: Corpora = None,
) -> None:
    """Give each system's share of labelled substitutions that pass.

    Each comes with its 95% interval.
    """
    from ..evaluate.samples import pass_rates
    from ..judge import read_labels

    read = [label for path in labels for label in read_labels(path, corpora, encoding=encoding)]
    if not read:
        raise ParaphraseError(f"There are no labels in {', '.join(map(str, labels))}.")
    for rate in pass_rates(read):
        print(rate)


@group.command()
def fit(
    study: Annotated[list[Path] | None, typer.Option(metavar="DB", help="A judged study. Repeats.")] = None,
    labels: Labels = None,
    corpora: Corpora = None,
    gold: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Fit from scratch, also on the Swords and CoInCo files in this folder."
        ),
    ] = None,
    scorers: Scorers = None,
    collection: CollectionDir = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    output: Output = None,
) -> None:
    """Adjust the ranker to your labels. Load the result with --ranker or pipe.load_ranker."""
    import json

    from ..evaluate.fit import adjust_ranker, fit_ranker
    from ..files import open_output
    from ..propose.ranker import shipped_ranker

    if not study and not labels:
        raise ParaphraseError("There is nothing to fit on. Give --study or --labels.")
    if scorers and not gold:
        raise ParaphraseError("A scorer's stage is fitted only from scratch. Give --gold too.")
    examples = _examples(model, collection)
    judged = _judged(examples, labels, study, corpora, encoding)
    if gold:
        ranker = fit_ranker(judged + examples.swords(gold) + examples.coinco(gold), scorers or ())
    else:
        ranker = adjust_ranker(shipped_ranker(), judged)
    with open_output(output, [*(study or ()), *(labels or ())]) as file:
        print(json.dumps(ranker.to_dict()), file=file)


@group.command()
def bundle(
    source: Annotated[Path, typer.Argument(help="A full collection.")],
    output: Annotated[Path, typer.Argument(help="The folder for the pruned one.")],
    megabytes: Annotated[float, typer.Option(min=0, help="The most that it may take.")] = 20,
    credits: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Credits for its manifest, one a line.")
    ] = None,
) -> None:
    """Prune a collection to the pairs that the ranker could propose."""
    from ..collection import Collection
    from ..evaluate.bundle import make_bundle
    from ..files import read_lines

    lines = [line for line in read_lines(credits) if line] if credits else []
    counts = make_bundle(Collection.open(source), output, megabytes, lines)
    print(", ".join(f"{count:,} {name}" for name, count in counts.items()))


@group.command()
def wordnet(
    database: Annotated[Path, typer.Argument(help="WordNet 3.0's folder with data.noun and cntlist.rev.")],
    output: Annotated[Path, typer.Argument(help="The digest to write.")],
) -> None:
    """Make the digest of WordNet that English ranking uses."""
    from ..evaluate.wordnet_digest import write_digest

    print(f"{write_digest(database, output):,} words and expressions")


def _examples(model: str | None, folder: Path | None) -> "Examples":
    from ..collection import Collection, bundled_path
    from ..evaluate.examples import Examples
    from ..pipeline.load import load_model

    collection = Collection.open(folder or bundled_path("en") or "")
    return Examples(load_model(model, collection.lang, required=True), collection)


def _judged(
    examples: "Examples",
    files: list[Path] | None,
    studies: list[Path] | None,
    corpora: Path | None,
    encoding: str = "utf-8",
) -> list["Example"]:
    from ..judge import read_labels, training_labels

    labels = [label for path in files or () for label in read_labels(path, corpora, examples.lang, encoding)]
    for path in studies or ():
        if not (settled := training_labels(path)):
            raise ParaphraseError(
                f"The study {path} has no judged substitution yet. `judge stats` shows its state."
            )
        labels += settled
    judged = examples.judged(labels)
    if labels:
        print(
            f"{len(judged):,} of {len(labels):,} labels are about this collection's candidates.",
            file=sys.stderr,
        )
    return judged
