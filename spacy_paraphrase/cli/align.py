"""`align`: the word aligner by itself."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from .build import Config, Overrides
from .options import Encoding, Output, Workers

app = typer.Typer()

Langs = Annotated[
    tuple[str, str] | None,
    typer.Option(
        metavar="CODE CODE",
        help="The files' languages, for tokenising.  [default: from names such as a.en and a.fr.gz]",
    ),
]
Pretokenized = Annotated[bool, typer.Option("--pretokenized", help="Tokens are what stands between spaces.")]


@app.command()
def align(
    left: Annotated[Path, typer.Argument(metavar="FILE", help="Text, a sentence a line.")],
    right: Annotated[Path, typer.Argument(metavar="FILE", help="Its translation, line by line.")],
    output: Output = None,
    pretokenized: Pretokenized = False,
    langs: Langs = None,
    tokens: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the tokens, as 'left ||| right'.")
    ] = None,
    config: Config = None,
    overrides: Overrides = None,
    encoding: Encoding = "utf-8",
    workers: Workers = None,
) -> None:
    """Align the words of two files.

    The output has a line of 0-based links i-j for each pair of lines.
    """
    from ..build import Settings
    from ..build.align.files import align_files

    settings = Settings.load(config, (*(overrides or ()), *["corpus.pretokenized=true"] * pretokenized))
    align_files(
        (left, right), output, settings, langs, tokens, encoding, workers, partial(print, file=sys.stderr)
    )
