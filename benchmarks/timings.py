"""Wall time of each feature through Python, the command line and `spacy project run`, small and large.

    python benchmarks/timings.py CORPORA SCRATCH [--size small] [--only build,export]

CORPORA holds parallel/, mono/ and test/. Every run is a new process that starts from raw input. The Python
column leaves out imports and loading the pipeline, which a program does once; the others are start to exit.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from python_calls import CALLS

from spacy_paraphrase.collection import bundled_path
from spacy_paraphrase.files import read_lines

ROOT = Path(__file__).parents[1]
#: Sentences, and sentence pairs. There are as many lines of monolingual text as pairs.
SIZES = {"small": (10, 5_000), "large": (5_000, 200_000)}
BITEXT = "--bitext fr=text.en,text.fr --mono mono.en"
BUILD_VARS = "--vars.text=text.en --vars.translation=text.fr --vars.mono=mono.en --vars.collection=built"
TEXT_VARS = "--vars.sentences=sentences.txt --vars.train=sentences.txt --vars.collection=bundled"


class Feature(NamedTuple):
    command: str
    project: str = ""
    #: What a run leaves that the next would take over.
    leaves: str = ""


#: In order: later ones read what earlier ones wrote.
FEATURES = {
    "parse": Feature(""),
    "suggest": Feature("suggest --input sentences.txt --json --output out.jsonl", f"suggest . {TEXT_VARS}"),
    "augment": Feature("augment sentences.txt out.spacy --keep-originals", f"augment . {TEXT_VARS}"),
    "expand": Feature("expand --input queries.txt --output out.tsv"),
    "generate": Feature("generate --input sentences.txt --output out.jsonl", f"generate . {TEXT_VARS}"),
    "extract": Feature("classes extract --input sentences.txt --output out.tsv", f"extract . {TEXT_VARS}"),
    "judge add": Feature(
        "judge add output/study.db output/candidates.jsonl --sources sentences.txt",
        f"add-to-study . {TEXT_VARS}",
        "output/study.db",
    ),
    "judge stats": Feature("judge stats output/study.db"),
    "judge export": Feature("judge export output/study.db corpus", leaves="corpus"),
    "align": Feature("align text.en text.fr --output out.links"),
    "build": Feature(f"build built {BITEXT}", f"build . {BUILD_VARS}", "built built.work"),
    "suggest own": Feature(
        "suggest --input sentences.txt --json --output out.jsonl --collection built",
        f"suggest . {TEXT_VARS} --vars.collection=built",
    ),
    "lookup": Feature("lookup important --collection built"),
    "report": Feature("report built --output out.html", f"report . {BUILD_VARS}"),
    "export": Feature("export built --output table.tsv", f"export . {BUILD_VARS}"),
    "import": Feature("import table.tsv imported", leaves="imported"),
}


def lay_out(corpora: Path, folder: Path, sentences: int, pairs: int) -> None:
    """A project with the inputs. The sentences are from the half of newstest that was not tuned on."""
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "project.yml", folder)
    for source, name in (ROOT / "configs", "configs"), (bundled_path("en"), "bundled"):
        shutil.copytree(source, folder / name, dirs_exist_ok=True)
    (folder / "output").mkdir(exist_ok=True)
    news = list(read_lines(corpora / "test" / "newstest2008-2011.en-fr.en.xz"))[-sentences:]
    bitext = corpora / "parallel" / "europarl-c.en-fr"
    for name, lines in {
        "sentences.txt": news,
        "queries.txt": [" ".join(line.lower().split()[1:4]) for line in news],
        "text.en": islice(read_lines(f"{bitext}.en.xz"), pairs),
        "text.fr": islice(read_lines(f"{bitext}.fr.xz"), pairs),
        "mono.en": islice(read_lines(corpora / "mono" / "ungdc.en.xz"), pairs),
    }.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def run(folder: Path, leaves: str, *arguments: object) -> tuple[float, str]:
    for path in (folder / name for name in ["project.lock", *leaves.split()]):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    started = time.perf_counter()
    result = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{arguments} failed:\n{result.stdout}{result.stderr}")
    return time.perf_counter() - started, result.stdout


def time_feature(folder: Path, name: str) -> list[float | None]:
    command, project, leaves = FEATURES[name]
    script = Path(__file__).absolute().with_name("python_calls.py")
    return [
        float(run(folder, leaves, script, name)[1]) if name in CALLS else None,
        run(folder, leaves, "-m", "spacy_paraphrase", *command.split())[0] if command else None,
        run(folder, leaves, "-m", "spacy", "project", "run", *project.split())[0] if project else None,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--size", choices=SIZES, action="append")
    parser.add_argument("--only", type=lambda names: names.split(","), default=list(FEATURES))
    arguments = parser.parse_args()
    # project.yml calls `python`.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for size in arguments.size or SIZES:
        lay_out(arguments.corpora, arguments.scratch / size, *SIZES[size])
        print(f"| {size} | Python | Command | Project |")
        for name in arguments.only:
            cells = ("" if s is None else f"{s:.2f}" for s in time_feature(arguments.scratch / size, name))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
