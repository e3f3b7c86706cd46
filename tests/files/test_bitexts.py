from collections import Counter

import pytest

from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.files import Bitext, read_bitext
from spacy_paraphrase.files.streams import MAX_LINE

PAIRS = [("Yes, I do.", "Oui."), ('"Stop," he said.', "« Stop », dit-il."), ("Thanks.", "Merci; vraiment.")]
TSV = "".join(f"{left}\t{right}\n" for left, right in PAIRS)
CSV = '"Yes, I do.",Oui.\n"""Stop,"" he said.","« Stop », dit-il."\nThanks.,Merci; vraiment.\n'


def read(*paths, lang="en", pivot="fr", skipped=None):
    return list(read_bitext(Bitext(pivot, paths), lang, skipped=skipped))


def test_the_argument(save):
    left, right, odd = save("a,b.en", ""), save("a.fr", ""), save("tm/x,y.TMX", "")
    assert Bitext.parse(f"FR-ca={left},{right}") == Bitext("fr", (left, right))
    assert Bitext.parse(f"fr={odd}") == Bitext.parse(f"fr={odd.parent}") == Bitext("fr", (odd,))
    with pytest.raises(ParaphraseError, match=r"fr=corpus\.en,corpus\.fr"):
        Bitext.parse("a.en,a.fr")


def test_skipped_lines_shift_nothing(save):
    left = save("a.en", f"EN\none\n\n{'x ' * MAX_LINE}\nfour\n\n\n")
    right = save("a.fr", "fr\r\nun\r\ndeux\r\ntrois\r\nquatre")
    skipped = Counter()
    assert read(left, right, skipped=skipped) == [
        ("", ""),
        ("one", "un"),
        ("", "deux"),
        ("", "trois"),
        ("four", "quatre"),
    ]
    assert skipped == {"header or title": 1, "over-long line": 1}


def test_unequal_sides_give_both_counts(save):
    left, right = save("a.en", "a\nb\n\nc\n"), save("a.fr", "a\nb\n")
    with pytest.raises(ParaphraseError, match=r"a\.en has 4 lines and .*a\.fr has 2"):
        read(left, right)
    with pytest.raises(ParaphraseError, match=r"a\.fr has 2 lines and .*a\.en has 4"):
        read(right, left)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", TSV),
        ("a.txt", TSV.replace("\t", " ||| ")),
        ("a.csv", CSV),
        ("a.txt", CSV),
        ("a.csv", TSV),
        ("a.csv", 'Yes, I do.;Oui.\n"""Stop,"" he said.";« Stop », dit-il.\nThanks.;"Merci; vraiment."\n'),
        ("a.tsv", "en-GB\tFR_fr\n" + TSV),
        ("a.tsv", "Our memory\n\nEnglish\tFrançais\n\n" + TSV + "\t\n"),
        ("a.tsv", "Our memory\n" + TSV),
        ("a.csv", "text,translation\n" + CSV),
        ("a.csv", "Source text,Translation\n" + CSV),
        ("a.tsv", "id\tfra\tde\teng\n" + "".join(f"x\t{right}\tja\t{left}\n" for left, right in PAIRS)),
        ("a.tsv", "".join(f"{n}\t{left}\t{right}\t0.9\n" for n, (left, right) in enumerate(PAIRS))),
        ("a.tsv", TSV.replace('"Stop," he said.', '"""Stop,"" he said."')),
    ],
)
def test_saved_forms_of_a_table(save, name, content):
    assert list(filter(all, read(save(name, content)))) == PAIRS


def test_bare_quotes_join_no_rows(save):
    rows = [('"One', '"Un'), ('two"', 'deux"'), ('"Three', 'trois"'), ("four", '"quatre'), ('five"', "cinq")]
    assert read(save("a.tsv", "".join(f"{a}\t{b}\n" for a, b in rows))) == rows


def test_either_side_of_bars_may_be_empty(save):
    assert read(save("a.txt", " ||| un\ntwo |||\n\nfour ||| quatre")) == [
        ("", "un"),
        ("two", ""),
        ("", ""),
        ("four", "quatre"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("one\ntwo\n", "no row with two columns"),
        ("a\tb\tc\nd\te\tf\n", "Add a header row that names them 'en' and 'fr'"),
        ("en\tde\na b\tc d\n", "line 1: the header names en, de"),
        ("a\tb\nc\td\ne\tf\tg\n", "line 3: 3 columns"),
    ],
)
def test_unclear_tables_are_refused(save, content, message):
    with pytest.raises(ParaphraseError, match=message):
        read(save("a.tsv", content))


def test_running_text_with_commas_is_no_table(save):
    with pytest.raises(ParaphraseError):
        read(save("a.en", "Yes, we can.\nNo, we cannot.\nWell, perhaps.\nFine.\n"))


@pytest.mark.parametrize(
    "header",
    [
        "Source (fr-FR),Target (en-GB)",
        "Français,Anglais",
        "Franzo\u0308sisch,Englisch",
        "translation.fr,translation.en",
        "French translation,English original",
        "French [fr],English [en]",
    ],
)
def test_a_header_puts_the_languages_in_order(save, header):
    path = save("a.csv", f"{header}\nOui,Yes\n")
    assert list(read_bitext(Bitext("fr", (path,)), "en")) == [("", ""), ("Yes", "Oui")]
