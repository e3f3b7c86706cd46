"""Reading users' files, and writing, reading, importing and exporting collections.

    python benchmarks/files.py readers CORPORA [--po FOLDER]
    python benchmarks/files.py writing [--pairs 40000000]
    python benchmarks/files.py reading COLLECTION TEXTS
    python benchmarks/files.py exchange paraphrase-en.gz COLLECTION [--lucene JAR:JAR]

`readers` needs translate-toolkit, polib and rspolib. Times are CPU seconds unless a wall time is given.
"""

import csv
import gc
import json
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import psutil
import typer
from process_tree import measure

from spacy_paraphrase import Collection, files
from spacy_paraphrase.collection import write_collection
from spacy_paraphrase.collection.tables import PAIR, PATTERN, Ragged, Tables

app = typer.Typer()
COMMAND = [sys.executable, "-m", "spacy_paraphrase"]

LUCENE_CHECK = """
import java.nio.file.*;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

public class Check {
    static long mappings;

    public static void main(String[] arguments) throws Exception {
        for (Analyzer analyzer : new Analyzer[] {new WhitespaceAnalyzer(), new StandardAnalyzer()}) {
            mappings = 0;
            SolrSynonymParser parser = new SolrSynonymParser(true, true, analyzer) {
                @Override public void add(CharsRef phrase, CharsRef synonym, boolean keep) {
                    mappings++;
                    super.add(phrase, synonym, keep);
                }
            };
            parser.parse(Files.newBufferedReader(Path.of(arguments[0])));
            parser.build();
            System.out.println(analyzer.getClass().getSimpleName() + ": " + mappings + " mappings");
        }
    }
}
"""


def timed(function):
    gc.collect()
    start = time.process_time()
    result = function()
    return time.process_time() - start, result


def count(items):
    return sum(1 for _ in items)


def write_bitext_forms(folder, pairs):
    def lines(name, rows, start="", end=""):
        (folder / name).write_text(start + "".join(row + "\n" for row in rows) + end, "utf-8")

    lines("a.en", (left for left, _ in pairs))
    lines("a.fr", (right for _, right in pairs))
    lines("a.tsv", map("\t".join, pairs))
    lines("a.bars", map(" ||| ".join, pairs))
    with open(folder / "a.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(pairs)
    escaped = [(escape(left), escape(right)) for left, right in pairs]
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="fr"><seg>{}</seg></tuv></tu>'
    lines("a.tmx", (unit.format(*pair) for pair in escaped), '<tmx version="1.4"><body>', "</body></tmx>")
    unit = '<trans-unit id="{}"><source>{}</source><target>{}</target></trans-unit>'
    start = '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
    start += '<file source-language="en" target-language="fr"><body>'
    lines("a.xlf", (unit.format(n, *pair) for n, pair in enumerate(escaped)), start, "</body></file></xliff>")
    unit = '<group id="{0}"><trans-unit id="{0}" xml:space="preserve"><source>{1}</source>'
    unit += '<target state="translated">{2}</target><note>Checked.</note></trans-unit></group>'
    grouped = (unit.format(n, *pair) for n, pair in enumerate(escaped))
    lines("groups.xlf", grouped, start, "</body></file></xliff>")
    quoted = ([json.dumps(side, ensure_ascii=False) for side in pair] for pair in pairs)
    lines("a.po", ("msgid {}\nmsgstr {}\n".format(*pair) for pair in quoted))


@app.command()
def readers(corpora: Path, pairs: int = 100_000, po: Path | None = None):
    """Pairs a second from each form of one bitext, beside the usual way to read it.

    `po` is a folder of real French PO files, in UTF-8.
    """
    import polib
    import rspolib
    from translate.storage import tmx, xliff

    def toolkit(store):
        return lambda path: ((unit.source, unit.target) for unit in store.parsefile(str(path)).units)

    def split(separator):
        return lambda path: (line.rstrip("\n").split(separator) for line in path.open(encoding="utf-8"))

    def ours(*paths):
        return files.read_bitext(files.Bitext("fr", paths), "en")

    def gettext(library):
        return lambda *paths: ((e.msgid, e.msgstr) for path in paths for e in library.pofile(str(path)))

    peers = {
        "a.en,a.fr": {"zip of open": lambda *paths: zip(*map(open, paths), strict=True)},
        "a.tsv": {"str.split": split("\t")},
        "a.bars": {"str.split": split(" ||| ")},
        "a.csv": {"csv.reader": lambda path: csv.reader(path.open(encoding="utf-8", newline=""))},
        "a.tmx": {"translate-toolkit": toolkit(tmx.tmxfile)},
        "a.xlf": {"translate-toolkit": toolkit(xliff.xlifffile)},
        "groups.xlf": {"translate-toolkit": toolkit(xliff.xlifffile)},
        "a.po": {"polib": gettext(polib), "rspolib": gettext(rspolib)},
    }
    source = tuple(corpora / f"parallel/europarl-c.en-fr.{lang}.xz" for lang in ("en", "fr"))
    with tempfile.TemporaryDirectory() as folder:
        write_bitext_forms(
            Path(folder), list(islice(files.read_bitext(files.Bitext("fr", source), "en"), pairs))
        )
        for names, others in peers.items():
            compare(names, {"ours": ours} | others, [Path(folder, name) for name in names.split(",")])
    if po:
        # rspolib refuses some, for escapes such as \a.
        compare(po, {"ours": ours, "polib": gettext(polib)}, sorted(po.glob("*.po")))


def compare(title, readers, paths, rounds=5):
    """The best rate of each. They take turns, so that a busy spell slows them all."""
    rates = dict.fromkeys(readers, 0)
    for name, read in [*readers.items()] * rounds:
        seconds, pairs = timed(lambda read=read: count(read(*paths)))
        rates[name] = max(rates[name], pairs / seconds)
    print(f"{title}, pairs a second:", "; ".join(f"{name} {rate:,.0f}" for name, rate in rates.items()))


def generated_tables(pairs):
    """Tables in the proportions of a large build. Counting in a mixed radix keeps rows distinct."""
    rng, words, phrases, patterns, grams = (
        np.random.default_rng(0),
        500_000,
        pairs * 3 // 8,
        pairs // 80,
        pairs // 10,
    )

    def rows(size, width):
        columns = (words * rng.random((width, size), np.float32) ** 4).astype(np.int32) % words
        columns[1], columns[0] = np.divmod(rng.permutation(size).astype(np.int32), 20_000)
        return columns.T.copy()

    lengths = rng.integers(2, 6, phrases)
    tables = Tables(
        "en",
        [f"word{index}" for index in range(words)],
        Ragged.from_lengths(rows(phrases, 5)[np.arange(5) < lengths[:, None]], lengths),
        np.zeros(pairs, PAIR),
        word_counts=rng.integers(0, 10**6, words),
        phrase_counts=rng.integers(0, 10**5, phrases, np.int32),
        bitext_counts=rng.integers(0, 10**5, phrases, np.int32),
        patterns=np.zeros(patterns, PATTERN),
        templates=Ragged.from_lengths(
            np.column_stack([rows(patterns, 2), [-1] * patterns]).ravel(), [3] * patterns
        ),
        bigrams=rows(grams, 3),
        trigrams=rows(grams, 4),
    )
    tables.pairs["source"], tables.pairs["target"] = (
        rng.integers(0, phrases, pairs, np.int32),
        np.arange(pairs, dtype=np.int32) % phrases,
    )
    tables.pairs["pattern"] = rng.integers(-1, patterns, pairs, np.int32)
    for name in ("score", "probability", "inverse", "similarity"):
        tables.pairs[name] = rng.random(pairs, np.float32)
    tables.patterns["source"], tables.patterns["target"] = np.arange(patterns), rng.permutation(patterns)
    return tables


@app.command()
def writing(pairs: int = 40_000_000):
    """The writer on generated tables. The peak includes the tables themselves."""
    import resource

    tables = generated_tables(pairs)
    before = psutil.Process().memory_info().rss
    with tempfile.TemporaryDirectory() as folder:
        seconds, _ = timed(lambda: write_collection(folder, tables, {}))
        opening, collection = timed(lambda: Collection.open(folder))
        size = sum(file.stat().st_size for file in Path(folder).iterdir())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(f"{collection.counts}\n{seconds:.1f} s")
    print(f"peak {peak / 1e9:.2f} GB, of which tables {before / 1e9:.2f} GB")
    print(f"{size / 1e6:,.0f} MB on disk; opens in {opening * 1e3:.1f} ms")


@app.command()
def reading(folder: Path, texts: Path):
    """Opening, and each run-time call on text that it sees for the first time."""
    opening, collection = timed(lambda: Collection.open(folder))
    sentences = [collection.language.keys(text) for text in dict.fromkeys(files.read_texts(texts))]
    tokens, before = sum(map(len, sentences)), psutil.Process().memory_info().rss
    print(f"{collection.counts}\nopens in {opening * 1e3:.1f} ms; {tokens:,} tokens")
    calls = {
        "matches": lambda keys: len(collection.matches(keys)),
        "matches and the best entry": lambda keys: count(
            collection.entries(m[2], 1) for m in collection.matches(keys)
        ),
        "count of each trigram": lambda keys: sum(
            collection.count(keys[i : i + 3]) > 0 for i in range(len(keys))
        ),
        "patterns of reliability 0.5": lambda keys: len(collection.pattern_matches(keys, 0.5, 1)),
    }
    for name, call in calls.items():
        seconds, found = timed(lambda call=call: sum(map(call, sentences)))
        print(f"{name}: {seconds / tokens * 1e6:.1f} µs and {found / tokens:.2f} results a token")
    print(f"resident memory added: {(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB")


def pair_set(folder):
    collection = Collection.open(folder)
    ids = (pair for pairs in collection.scan() for pair in pairs[["source", "target"]].tolist())
    return {tuple(map(collection.words, pair)) for pair in ids}


@app.command()
def exchange(meteor: Path, collection: Path, lucene: str = "", sample: int = 50_000):
    """Import Meteor's table. Then export a sample of a collection in each format, and import it again."""
    with tempfile.TemporaryDirectory() as folder:
        copy, table = Path(folder, "copy"), Path(folder, "table")
        print("import of Meteor:", measure([*COMMAND, "import", meteor, copy, "--format", "meteor"]))
        tables = Collection.open(collection).tables()
        tables.pairs = np.random.default_rng(0).permutation(tables.pairs)[:sample]
        write_collection(collection := Path(folder, "sample"), tables, {})
        pairs = pair_set(collection)
        for name in ("tsv", "csv", "jsonl", "ppdb", "meteor", "parex", "solr"):
            out = measure([*COMMAND, "export", collection, "--format", name, "--output", table])
            back = measure([*COMMAND, "import", table, copy, "--format", name], stderr=subprocess.DEVNULL)
            returned = len(pairs & pair_set(copy))
            print(f"{name}: export {out}; import {back}; {returned:,} of {len(pairs):,} return")
        if lucene:
            Path(folder, "Check.java").write_text(LUCENE_CHECK)
            terms = sum(
                line.replace("\\\\", "").replace("\\,", "").partition(" => ")[2].count(",") + 1
                for line in files.read_lines(table)
            )
            print(f"The Solr file has {terms} mappings. Lucene reads:", flush=True)
            subprocess.run(["java", "-cp", lucene, Path(folder, "Check.java"), table], check=True)


if __name__ == "__main__":
    app()
