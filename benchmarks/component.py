"""The component's time beside en_core_web_sm's and nlpaug's, its loading time and its memory.

    python benchmarks/component.py speed TEXTS --nltk-data DIR [--collection DIR]
    python benchmarks/component.py loading TEXTS [--collection DIR]
    python benchmarks/component.py service TEXTS [--model NAME] [--bare]

TEXTS has a sentence a line, and its last lines are used. Times are CPU seconds.
"""

import gc
import random
import string
import time
from pathlib import Path

import psutil
import spacy
import typer
from spacy.tokens import Doc

app = typer.Typer()


def last_lines(path, count):
    from spacy_paraphrase.files import read_texts

    return list(read_texts(path))[-count:]


def timed(function):
    start = time.process_time()
    result = function()
    return time.process_time() - start, result


def megabytes():
    gc.collect()
    return psutil.Process().memory_info().rss / 1e6


def add_paraphraser(nlp, collection):
    pipe = nlp.add_pipe("paraphraser")
    if collection:
        pipe.load_collection(collection)
    return pipe


@app.command()
def speed(texts: Path, nltk_data: Path = typer.Option(), collection: Path | None = None, lines: int = 5000):
    """One pass over text that the component has not seen, in slices that take turns with the peers."""
    import nltk
    from nlpaug.augmenter.word import SynonymAug

    from spacy_paraphrase import expand, variants

    nltk.data.path.insert(0, str(nltk_data))
    sentences, nlp, wordnet = (
        last_lines(texts, lines),
        spacy.load("en_core_web_sm"),
        SynonymAug(aug_src="wordnet"),
    )
    pipe = add_paraphraser(nlp, collection)
    wordnet.augment("This loads the tagger and WordNet.")
    nlp("This loads the lexicons.")
    totals, docs = dict.fromkeys(["en_core_web_sm", "paraphraser", "variants", "nlpaug"], 0.0), []
    for start in range(0, lines, 500):
        part = sentences[start : start + 500]
        seconds, parsed = timed(lambda: list(nlp.pipe(part, disable=["paraphraser"])))  # noqa: B023
        totals["en_core_web_sm"] += seconds
        totals["paraphraser"] += timed(lambda: list(pipe.pipe(parsed)))[0]  # noqa: B023
        totals["variants"] += timed(lambda: [variants(nlp, doc, n=1) for doc in parsed])[0]  # noqa: B023
        totals["nlpaug"] += timed(lambda: wordnet.augment(part))[0]  # noqa: B023
        docs += parsed
        if not start or start + 500 >= lines:
            share = totals["paraphraser"] / totals["en_core_web_sm"]
            print(
                f"{len(docs)} sentences, {sum(map(len, docs))} tokens:",
                *(f"{k} {v:.2f} s," for k, v in totals.items()),
            )
            print(f"  {share:.1%} of the parser, {totals['nlpaug'] / totals['paraphraser']:.1f}x nlpaug")
    again = timed(lambda: list(pipe.pipe(docs)))[0]
    print(f"the same text again: {again:.2f} s, {again / totals['en_core_web_sm']:.1%}")
    for count in (lines // 10, lines):
        joined = Doc.from_docs(docs[:count], exclude=["spans", "user_data", "tensor"])
        print(f"one Doc of {len(joined)} tokens: {timed(lambda: pipe(joined))[0]:.2f} s")  # noqa: B023
    queries = [chunk.text.lower() for doc in docs for chunk in doc.noun_chunks if 1 < len(chunk) < 5][:1000]
    print(
        f"expand: {len(queries) / timed(lambda: [expand(nlp, query) for query in queries])[0]:.0f} queries/s"
    )


@app.command()
def loading(texts: Path, collection: Path | None = None, lines: int = 5000):
    """From add_pipe to the first proposal, and the memory that is added then and after many sentences."""
    nlp = spacy.load("en_core_web_sm")
    first = nlp("The board made a careful analysis of the main problems.")
    sentences = last_lines(texts, lines)
    parsing, docs = timed(lambda: list(nlp.pipe(sentences, batch_size=64)))
    before = megabytes()
    adding, pipe = timed(lambda: add_paraphraser(nlp, collection))
    using, _ = timed(lambda: pipe(first))
    print(f"add_pipe {adding:.2f} s, first Doc {using:.2f} s, {megabytes() - before:.0f} MB")
    matching, _ = timed(lambda: sum(len(pipe.match(doc)) for doc in docs))
    print(f"matching {matching:.1f} s, {matching / parsing:.0%} of the parser's time")
    print(
        f"after {len(docs)} sentences: {megabytes() - before:.0f} MB, mapped pages of the collection included"
    )


@app.command()
def service(texts: Path, count: int = 1_000_000, model: str = "blank:en", bare: bool = False):
    """Memory while texts of one to six words go through in memory zones; if `bare`, without the component.

    One text in five also has an invented word.
    """
    nlp, rng = spacy.load(model), random.Random(0)
    if not bare:
        nlp.add_pipe("paraphraser").add_pairs([("buy", "purchase")])
    sentences, proposals = last_lines(texts, 100_000), 0
    print(f"at the start: {megabytes():.0f} MB", flush=True)

    def text():
        words = rng.choice(sentences).split()
        start = rng.randrange(len(words))
        invented = ["".join(rng.choices(string.ascii_lowercase, k=9))] if rng.random() < 0.2 else []
        return " ".join(words[start : start + rng.randint(1, 6)] + invented)

    for done in range(1000, count + 1, 1000):
        with nlp.memory_zone():
            docs = nlp.pipe(text() for _ in range(1000))
            proposals += sum(0 if bare else len(doc._.paraphrases) for doc in docs)
        if done % (count // 20) == 0:
            print(
                f"{done} texts, {proposals} found: {megabytes():.0f} MB, {len(nlp.vocab.strings)} strings",
                flush=True,
            )


if __name__ == "__main__":
    app()
