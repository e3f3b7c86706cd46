"""The command line. Commands import what they need when they run, so that --help answers at once."""

import gc
import os
import sys
from typing import Annotated

import typer

from .. import __version__
from ..errors import ParaphraseError
from . import align, build, classes, collection, evaluate, judge, report, suggest

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"max_content_width": 120},
)
for commands in (suggest, classes, build, align, collection, report, judge, evaluate):
    app.add_typer(commands.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Exact, explained, offline paraphrases for spaCy."""


def main() -> None:
    # Collecting spaCy's many objects, on import and again on exit, would take a sixth of a short command.
    gc.set_threshold(50_000)
    try:
        try:
            app(prog_name="spacy-paraphrase")
        finally:
            gc.freeze()
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again on exit, which would fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)
    except SystemError as error:
        # Ctrl-C during compiled code comes out wrapped, sometimes more than once.
        cause: BaseException | None = error
        while isinstance(cause, SystemError):
            cause = cause.__cause__
        if not isinstance(cause, KeyboardInterrupt):
            raise
        sys.exit(130)
    except (ParaphraseError, OSError) as error:
        sys.exit(f"Error: {error}")
