"""`build`, and each of its steps alone."""

import errno
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..errors import ParaphraseError
from .options import Encoding, Lang, Workers

app = typer.Typer()

STEPS = {
    "tokenize": "Read and tokenise the corpora.",
    "align": "Align the words of the bitexts.",
    "phrases": "Extract and prune phrase pairs.",
    "seeds": "Pivot and filter seed paraphrases.",
    "contexts": "Compare the seeds' contexts.",
    "patterns": "Generalise the seeds to patterns.",
    "harvest": "Find new pairs in the monolingual text.",
    "write": "Publish the collection.",
}

Bitexts = Annotated[
    list[str] | None,
    typer.Option(
        "--bitext",
        metavar="LANG=FILE[,FILE]",
        help="Parallel text with a pivot language, the collection's language first: "
        "fr=a.en,a.fr or de=memory.tmx. Repeats.",
    ),
]
Seeds = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE", help="Pairs (phrase, paraphrase, optional probability) or a collection. Repeats."
    ),
]
Mono = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Monolingual text, a folder or -. Repeats.")
]
PhraseTables = Annotated[
    list[Path] | None, typer.Option("--phrase-table", metavar="FILE", help="A Moses table to pivot. Repeats.")
]
Alignments = Annotated[
    list[str] | None,
    typer.Option(
        metavar="LANG=FILE", help="Another tool's i-j links, one file for each bitext of that language."
    ),
]
StopWords = Annotated[
    list[str] | None, typer.Option(metavar="LANG=FILE", help="A list that replaces our function words.")
]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="Settings, such as configs/paper.cfg.")]
Overrides = Annotated[
    list[str] | None, typer.Option("--set", metavar="SECTION.NAME=VALUE", help="Change one setting. Repeats.")
]
MaxPairs = Annotated[int | None, typer.Option(metavar="N", min=1, help="Read only N pairs of each bitext.")]
MaxLines = Annotated[
    int | None, typer.Option(metavar="N", min=0, help="Read only N lines of each --mono file.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster that shares the files.")
]
Work = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where finished shards are kept.  [default: DIR.work]")
]


def _by_language(option: str, values: list[str] | None) -> tuple[tuple[str, Path], ...]:
    parts = [value.partition("=") for value in values or ()]
    for lang, _, file in parts:
        if not file:
            raise ParaphraseError(f"{option} {lang}: give the language and the file, as in fr={lang}.")
    return tuple((lang.lower(), Path(file).expanduser()) for lang, _, file in parts)


def _command(step: str) -> Callable[..., None]:
    def run(
        directory: Annotated[Path, typer.Argument(metavar="DIR", help="The collection's folder.")],
        lang: Lang = "en",
        bitexts: Bitexts = None,
        seeds: Seeds = None,
        mono: Mono = None,
        phrase_tables: PhraseTables = None,
        alignments: Alignments = None,
        stop_words: StopWords = None,
        config: Config = None,
        overrides: Overrides = None,
        encoding: Encoding = "utf-8",
        max_pairs: MaxPairs = None,
        max_mono_lines: MaxLines = None,
        workers: Workers = None,
        scheduler: Scheduler = None,
        work: Work = None,
    ) -> None:
        from ..build import Settings, Sources, open_build
        from ..files import Bitext

        sources = Sources(
            lang=lang,
            bitexts=tuple(map(Bitext.parse, bitexts or ())),
            alignments=_by_language("--alignments", alignments),
            phrase_tables=tuple(phrase_tables or ()),
            seeds=tuple(seeds or ()),
            mono=tuple(mono or ()),
            stop_words=_by_language("--stop-words", stop_words),
            encoding=encoding,
            max_pairs=max_pairs,
            max_mono_lines=max_mono_lines,
        )
        settings, log = Settings.load(config, tuple(overrides or ())), partial(print, file=sys.stderr)
        try:
            with open_build(directory, sources, settings, work, workers, scheduler, log) as build:
                build.run(step, directory)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise ParaphraseError(
                "The disk is full. Free some space and run the command again: it goes on from its last shard."
            ) from error

    return run


app.command("build", help="Build a collection from corpora. It goes on with an earlier attempt.")(
    _command("write")
)

steps = typer.Typer(
    help="Run one step of a build. Earlier steps run if they are out of date.", no_args_is_help=True
)
for name, summary in STEPS.items():
    steps.command(name, help=summary)(_command(name))
app.add_typer(steps, name="step")
