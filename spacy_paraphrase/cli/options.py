"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Encoding = Annotated[
    str, typer.Option("--encoding", metavar="NAME", help="Encoding of text inputs, such as cp1252 or utf-16.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]
CollectionDir = Annotated[
    Path | None, typer.Option("--collection", metavar="DIR", help="A collection in place of the bundled one.")
]
Lang = Annotated[str, typer.Option("--lang", metavar="CODE", help="The collection's language.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Local processes.  [default: one a core]")]
