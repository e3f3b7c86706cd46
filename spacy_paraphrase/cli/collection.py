"""Commands that look inside a collection, and that bring tables in and out."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from .options import CollectionDir, Encoding, Lang, Output

app = typer.Typer()

_FORMATS = "tsv, csv, jsonl, ppdb, meteor, parex or solr"
Folder = Annotated[
    Path | None, typer.Argument(metavar="[DIR]", help="A collection. Default: the bundled one.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def lookup(
    phrase: Annotated[
        list[str], typer.Argument(metavar="PHRASE", help="A word or phrase, in any letter case.")
    ],
    collection: CollectionDir = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Print only the best N.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print a phrase's paraphrases out of context.

    Each line has the score, the paraphrase, its kind and its evidence, best first.
    """
    from ..collection import open_collection
    from ..collection.summary import entry_lines
    from ..files import open_output

    text = " ".join(phrase)
    entries = open_collection(collection).lookup(text, top)
    with open_output(None) as file:
        if as_json:
            found = [
                {"paraphrase": e.paraphrase, "score": e.score, "kind": e.kind, **e.evidence} for e in entries
            ]
            print(json.dumps({"phrase": text, "paraphrases": found}, ensure_ascii=False), file=file)
        elif entries:
            print(*entry_lines(entries), sep="\n", file=file)
        else:
            print(f"The collection has no paraphrase of '{text}'.", file=sys.stderr)


@app.command()
def info(
    folder: Folder = None,
    as_json: AsJson = False,
    verify: Annotated[bool, typer.Option("--verify", help="Check every block against its checksum.")] = False,
) -> None:
    """Show what a collection holds and how it was made."""
    from ..collection import open_collection
    from ..collection.summary import description, summary_lines
    from ..files import open_output

    collection = open_collection(folder)
    if verify:
        collection.verify()
        print("Every block matches its checksum.", file=sys.stderr)
    with open_output(None) as file:
        print(
            *[json.dumps(description(collection))] if as_json else summary_lines(collection),
            sep="\n",
            file=file,
        )


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The table, plain or compressed.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the collection goes.")],
    format: Annotated[
        str | None,
        typer.Option(
            metavar="F", help=f"{_FORMATS}; or moses, a phrase table to pivot. Default: the suffix."
        ),
    ] = None,
    lang: Lang = "en",
    encoding: Encoding = "utf-8",
) -> None:
    """Make a collection from another tool's table.

    `build --seeds DIR` can then enlarge it.
    """
    from ..collection import Collection
    from ..collection.exchange import import_table
    from ..collection.exchange.formats import format_name
    from ..collection.summary import step_line

    if format_name(format, file, also=["moses"]) == "moses":
        from ..build import Sources, build_collection

        build_collection(folder, Sources(lang=lang, phrase_tables=(file,), encoding=encoding))
    else:
        import_table(file, folder, format, lang, encoding)
    collection = Collection.open(folder)
    print(*map(step_line, collection.manifest["steps"]), sep="\n", file=sys.stderr)
    counts = collection.counts
    print(
        f"Wrote {counts['pairs']:,} pairs and {counts['patterns']:,} patterns to {folder}.", file=sys.stderr
    )


@app.command()
def export(
    folder: Folder = None,
    format: Annotated[
        str | None, typer.Option(metavar="F", help=f"{_FORMATS}. Default: the output's suffix, or tsv.")
    ] = None,
    patterns: Annotated[bool, typer.Option("--patterns", help="The patterns in place of the pairs.")] = False,
    output: Output = None,
    min_score: Annotated[
        float, typer.Option(min=0, max=1, help="Least score; for patterns, reliability.")
    ] = 0.0,
    min_probability: Annotated[float, typer.Option(min=0, max=1, help="Least p(paraphrase | phrase).")] = 0.0,
    min_similarity: Annotated[
        float, typer.Option(min=0, max=1, help="Least cosine of a pair's contexts.")
    ] = 0.0,
    min_support: Annotated[int, typer.Option(min=0, help="Fewest seeds that give a pattern.")] = 0,
    kinds: Annotated[str, typer.Option(metavar="A,B", help="The kinds of pairs.")] = "seed,harvested",
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="The best N of each phrase.")] = None,
) -> None:
    """Write a collection's pairs or patterns as a table."""
    from ..collection import open_collection
    from ..collection.exchange import Thresholds, export_collection

    chosen = [kind.strip().lower() for kind in kinds.split(",")]
    thresholds = Thresholds(min_score, min_probability, min_similarity, min_support, chosen, top)
    export_collection(open_collection(folder), output, format, patterns, thresholds)
