"""`report` and `curves`: pages of figures."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from .build import Bitexts, Config, MaxLines, MaxPairs, Mono, Overrides
from .options import Encoding, Lang, Output, Workers

app = typer.Typer()


@app.command()
def report(
    directory: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A collection.  [default: the bundled one]")
    ] = None,
    output: Output = None,
) -> None:
    """Write one HTML page of figures on a collection and its build."""
    from ..collection import open_collection
    from ..evaluate.report import write_report

    write_report(open_collection(directory), output)


@app.command()
def curves(
    bitexts: Bitexts = None,
    mono: Mono = None,
    output: Output = None,
    numbers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the counts as JSON.")
    ] = None,
    points: Annotated[
        int,
        typer.Option(metavar="N", min=2, help="Builds on each curve, each with half the text of the next."),
    ] = 5,
    lang: Lang = "en",
    config: Config = None,
    overrides: Overrides = None,
    encoding: Encoding = "utf-8",
    max_pairs: MaxPairs = None,
    max_mono_lines: MaxLines = None,
    workers: Workers = None,
    work: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep finished shards here, to go on or to share a build's."),
    ] = None,
) -> None:
    """Build from less and less text, and write one HTML page of learning curves."""
    from ..build import Settings, Sources
    from ..evaluate.report.curves import write_curves
    from ..files import Bitext

    sources = Sources(
        lang=lang,
        bitexts=tuple(map(Bitext.parse, bitexts or ())),
        mono=tuple(mono or ()),
        encoding=encoding,
        max_pairs=max_pairs,
        max_mono_lines=max_mono_lines,
    )
    settings = Settings.load(config, tuple(overrides or ()))
    write_curves(output, sources, settings, points, numbers, work, workers, partial(print, file=sys.stderr))
