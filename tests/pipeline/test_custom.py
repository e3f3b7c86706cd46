"""The user's own pairs, and with them case, inflection, articles, spacing and protected text."""

import pytest
from spacy.tokens import Span

from spacy_paraphrase import ParaphraseError
from spacy_paraphrase.lang import get_language
from spacy_paraphrase.propose.protect import Protector
from tests.pipeline.helpers import pipeline, results

CASES = [
    (
        "We buy build 4.2.1 of Ana's add-on (beta).",
        "buy",
        "purchase",
        "We purchase build 4.2.1 of Ana's add-on (beta).",
    ),
    ("She got rid of it.", "get rid of", "discard", "She discarded it."),
    ("It is a big house.", "big", "enormous", "It is an enormous house."),
    ("An enormous house fell.", "enormous", "big", "A big house fell."),
    ('It is a "big" house.', "big", "enormous", 'It is an "enormous" house.'),
    ("It is a\nbig house.", "big", "enormous", "It is an\nenormous house."),
    ("It was a fair deal.", "fair", "honest", "It was an honest deal."),
    ("In order to win, train daily.", "in order to", "to", "To win, train daily."),
    ("They put off the launch.", "put off", "postpone", "They postponed the launch."),
    ("They will put off the launch.", "put off", "postpone", "They will postpone the launch."),
    ("They postponed it again.", "postpone", "put off", "They put it off again."),
    ("He has selected a book.", "select", "choose", "He has chosen a book."),
    ("He selected a book.", "select", "choose", "He chose a book."),
    ("She is buying shoes.", "buy", "pay for", "She is paying for shoes."),
    ("She buys shoes.", "buy", "pay for", "She pays for shoes."),
    ("Their opinions differ.", "opinion", "point of view", "Their points of view differ."),
    ("The kids left.", "kid", "child", "The children left."),
    ("We need a bigger room.", "big", "enormous", "We need a more enormous room."),
    ("This room is more spacious than that.", "spacious", "big", "This room is bigger than that."),
    ("I like cats.", "like", "be fond of", "I am fond of cats."),
    ("The boys liked cats.", "like", "be fond of", "The boys were fond of cats."),
    ("We frobnicated the disk.", "frobnicate", "wipe", "We wiped the disk."),
    ("We bought shoes.", "bought", "purchased", "We purchased shoes."),
    ("They give\nup soon.", "give up", "back down", "They back\ndown soon."),
    ("The building fell.", "build", "construct", None),
    ("He sharpened the saw.", "see", "notice", None),
    ("We buy shoes.", "purchase", "buy", None),
    ("They give\n\nup soon.", "give up", "quit", None),
]


@pytest.mark.parametrize("parsed", [False, True], ids=["blank", "parsed"])
@pytest.mark.parametrize(("text", "phrase", "paraphrase", "expected"), CASES)
def test_a_pair_fits_its_place(parser, parsed, text, phrase, paraphrase, expected):
    doc = pipeline([(phrase, paraphrase)])(parser(text, disable=["ner"]) if parsed else text)
    assert results(doc) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("text", "phrase", "paraphrase", "expected"),
    [
        ("Buy build 4.2.1 now.", "buy", "purchase", "Purchase build 4.2.1 now."),
        ("BUY NOW.", "buy", "purchase", "PURCHASE NOW."),
        ("IT IS A BIG DEAL", "big", "enormous", "IT IS AN ENORMOUS DEAL"),
        ("Firms Buy Cheap Land", "buy", "snap hold of", "Firms Snap Hold of Cheap Land"),
        ("Buy land.", "buy", "pay for", "Pay for land."),
        ("Despite Chuck we won.", "despite", "in spite of", "In spite of Chuck we won."),
        ("Phones sell.", "phone", "iPhone", "iPhones sell."),
        ("We watch TV daily.", "TV", "television", "We watch television daily."),
        ("TV is dull.", "TV", "television", "Television is dull."),
        ("Take vitamin A daily.", "daily", "every day", "Take vitamin A every day."),
        ("It’s a cafe\u0301 I like.", "café", "inn", "It’s an inn I like."),
        ("I can't go.", "n't", "not", "I cannot go."),
        ("I won’t go.", "won't", "refuse to", "I refuse to go."),
        ("Send\u00a0mail 😀 now", "mail", "e-mail", "Send\u00a0e-mail 😀 now"),
    ],
)
def test_case_and_spelling(text, phrase, paraphrase, expected):
    assert results(pipeline([(phrase, paraphrase)])(text)) == [expected]


@pytest.mark.parametrize(
    ("text", "paraphrase", "replacement"),
    [
        ("They put the launch off.", "postpone", "postponed the launch"),
        ("They put it off.", "postpone", "postponed it"),
        ("They put it off.", "push back", "pushed it back"),
        ("They put the launch off.", "push back", "pushed back the launch"),
    ],
)
def test_a_phrasal_verb_around_its_object(parser, text, paraphrase, replacement):
    (found,) = pipeline([("put off", paraphrase)])(parser(text))._.paraphrases
    assert (found.replacement, found.apply()) == (replacement, f"They {replacement}.")


def test_the_pair_for_a_phrasal_verb_wins_over_the_bare_verbs(parser):
    nlp = pipeline([("put", "place"), ("put off", "postpone")])
    for doc in (nlp("We will put off the launch."), nlp(parser("We will put the launch off."))):
        assert results(doc) == ["We will postpone the launch."]
    assert results(nlp("We will put it there.")) == ["We will place it there."]


def test_white_space_stays():
    doc = pipeline([("big", "large")])("big\tbox\n\nbig  lid")
    assert results(doc) == ["large\tbox\n\nbig  lid", "big\tbox\n\nlarge  lid"]


def test_edits_are_the_smallest():
    doc = pipeline([("big house", "enormous house")])("It is a big house.")
    (paraphrase,) = doc._.paraphrases
    assert (paraphrase.span.text, paraphrase.replacement) == ("big house", "enormous house")
    assert paraphrase.edits == [(6, 7, "an"), (8, 11, "enormous")]
    assert (paraphrase.kind, paraphrase.score, paraphrase.moves) == ("custom", 1.0, [])


@pytest.mark.parametrize(
    "protected",
    [
        "{big}",
        "{{ the big one }}",
        "{n, plural, one {big box} other {big boxes}}",
        "`rm big file`",
        "```\nbig = 1\n```",
        "<code>a big b</code>",
        "<CODE>a big b</CODE>",
        "<pre><code>a</code> big b</pre>",
        "<script>let big = 1;</script>",
        "~~~\nbig = 1\n~~~",
        '<a title="big deal">',
        '<a href="x"\n title="a big deal">',
        "big.TXT",
        "size:big",
        "std::big",
        "__big__",
        "lib/big/a.R",
        "%(big)s",
        "$big",
        "#big",
        "https://example.com/big-box",
        "big-al@example.com",
        "/usr/big/bin",
        "big.txt",
        "--big",
        "12 Big Oak Street",
        "Big Sur",
        "BIG  SUR",
        "big cats",
    ],
)
def test_protected_text_never_changes(protected):
    nlp = pipeline([("big", "large")], protect=["Big Sur", "big cat"])
    assert results(nlp(f"See {protected} for the big idea.")) == [f"See {protected} for the large idea."]


def test_entities_and_numbers_are_protected():
    nlp = pipeline([("big", "large"), ("ten", "many"), ("3rd", "last")])
    doc = nlp.make_doc("Big Ben has ten big bells, 3rd row.")
    doc.ents = [Span(doc, 0, 2, "FAC")]
    assert results(nlp(doc)) == ["Big Ben has ten large bells, 3rd row."]


def test_only_a_plain_entity_counts_as_a_name():
    nlp = pipeline()
    doc = nlp.make_doc("Tom paid Acme 5 dollars")
    doc.ents = [Span(doc, 0, 1, "PERSON"), Span(doc, 2, 3, "ORG"), Span(doc, 3, 4, "CARDINAL")]
    assert Protector(get_language("en"), ["Acme"]).names(doc) == [True, False, False, False, False]


def test_a_protected_article_does_not_change():
    assert results(pipeline([("big", "enormous")], protect=["such a"])("It is such a big house.")) == []


@pytest.mark.parametrize(
    "pairs", [("buy", "purchase"), ["ab"], [("buy",)], [("buy", " ")], [("buy", 3)], "a.tsv"]
)
def test_faulty_pairs_add_nothing(pairs):
    nlp = pipeline()
    with pytest.raises(ParaphraseError, match="Expected"):
        nlp.get_pipe("paraphraser").add_pairs(pairs)
    assert results(nlp("We buy a b.")) == []


def test_a_glossary_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "my terms.csv"
    path.write_bytes("\ufeffTerm;Synonym\r\nbuy;purchase\r\n\r\nbig;large".encode())
    nlp = pipeline()
    nlp.get_pipe("paraphraser").load_glossary(path)
    assert results(nlp("We bought big boxes.")) == ["We purchased big boxes.", "We bought large boxes."]


def test_a_language_without_morphology_or_collection():
    nlp = pipeline([("stor", "enorm")], lang="da", kinds=None)
    assert nlp.get_pipe("paraphraser").collection is None
    assert results(nlp("Stor by.")) == ["Enorm by."]


def test_japanese_gets_no_spaces():
    assert results(pipeline([("自動車", "電気自動車")], lang="ja")("新しい自動車を買った。")) == [
        "新しい電気自動車を買った。"
    ]
