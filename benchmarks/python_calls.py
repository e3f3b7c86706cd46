"""Each feature as a Python program calls it. `timings.py` runs this with a name, and reads the seconds.

Each function does its imports and loading, and returns the call that is timed.
"""

import sys
import time
from pathlib import Path


def lines(name):
    return Path(name).read_text("utf-8").splitlines()


def pipeline(model="en_core_web_sm", collection=None, **config):
    import spacy

    nlp = spacy.load(model)
    pipe = nlp.add_pipe("paraphraser", config=config)
    if collection:
        pipe.load_collection(collection)
    return nlp


def parse():
    nlp = pipeline()
    nlp.remove_pipe("paraphraser")
    return lambda: sum(map(len, nlp.pipe(lines("sentences.txt"))))


def suggest(**settings):
    nlp = pipeline(**settings)
    return lambda: [doc._.paraphrases for doc in nlp.pipe(lines("sentences.txt"))]


def augment():
    from spacy_paraphrase import variants

    nlp = pipeline()
    return lambda: [variants(nlp, doc, n=2) for doc in nlp.pipe(lines("sentences.txt"))]


def expand():
    from spacy_paraphrase import expand

    nlp = pipeline("blank:en")
    return lambda: [expand(nlp, query) for query in lines("queries.txt")]


def extract():
    import spacy

    from spacy_paraphrase.propose.classes.extract import extract

    nlp = spacy.load("en_core_web_sm")
    return lambda: list(extract(nlp.pipe(lines("sentences.txt")), "en", None, {}, 1))


def judge_stats():
    from spacy_paraphrase.judge import Study, statistics

    def call():
        with Study(Path("output/study.db")) as study:
            return statistics(study)

    return call


def align():
    from spacy_paraphrase.build import Settings
    from spacy_paraphrase.build.align.files import align_files

    return lambda: align_files((Path("text.en"), Path("text.fr")), Path("out.links"), Settings())


def build():
    from spacy_paraphrase.build import Sources, build_collection
    from spacy_paraphrase.files import Bitext

    sources = Sources(bitexts=(Bitext.parse("fr=text.en,text.fr"),), mono=(Path("mono.en"),))
    return lambda: build_collection("built", sources)


def lookup():
    import spacy  # noqa: F401

    from spacy_paraphrase import Collection

    return lambda: Collection.open("built").lookup("important")


def report():
    from spacy_paraphrase import Collection
    from spacy_paraphrase.evaluate.report import write_report

    return lambda: write_report(Collection.open("built"), Path("out.html"))


def export():
    from spacy_paraphrase import Collection
    from spacy_paraphrase.collection.exchange import export_collection

    return lambda: export_collection(Collection.open("built"), Path("table.tsv"))


def import_():
    from spacy_paraphrase.collection.exchange import import_table

    return lambda: import_table(Path("table.tsv"), Path("imported"))


CALLS = {
    "parse": parse,
    "suggest": suggest,
    "augment": augment,
    "expand": expand,
    "generate": lambda: suggest(mode="generate"),
    "extract": extract,
    "judge stats": judge_stats,
    "align": align,
    "build": build,
    "suggest own": lambda: suggest(collection="built"),
    "lookup": lookup,
    "report": report,
    "export": export,
    "import": import_,
}

if __name__ == "__main__":
    call = CALLS[sys.argv[1]]()
    started = time.perf_counter()
    call()
    print(time.perf_counter() - started)
