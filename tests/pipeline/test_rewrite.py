import random

import pytest
from spacy.tokens import Doc, DocBin, Span, SpanGroup
from spacy.vocab import Vocab

from spacy_paraphrase import ParaphraseError, rewrite, variants
from spacy_paraphrase.edit import apply_edits, smallest_edits
from spacy_paraphrase.edit.candidate import Candidate, Move
from tests.pipeline.helpers import pipeline


def extents(spans):
    return [(span.start_char, span.end_char) for span in spans]


def texts(items):
    return [item.text for item in items]


def labelled(nlp, text, ents=(), spans=()):
    doc = nlp.make_doc(text)

    def find(words):
        return doc.char_span(text.index(words), text.index(words) + len(words), "X", kb_id="Q1")

    doc.ents = list(map(find, ents))
    doc.spans["sc"] = list(map(find, spans))
    return nlp(doc)


def test_an_entity_shifts():
    nlp = pipeline([("buy", "purchase")])
    doc = labelled(nlp, "We buy from Oslo.", ents=["Oslo"])
    doc.cats = {"TRADE": 1.0}
    new = rewrite(nlp, doc, doc._.paraphrases)
    assert (new.text, extents(new.ents), new.cats) == ("We purchase from Oslo.", [(17, 21)], {"TRADE": 1.0})
    assert (new.ents[0].label_, new.ents[0].kb_id_) == ("X", "Q1")
    assert [token.ent_iob_ for token in new] == list("OOOBO")
    assert list(new.spans) == ["sc"] and new._.paraphrases == []


@pytest.mark.parametrize(
    ("text", "pair", "spans", "expected"),
    [
        ("In order to win, train daily.", ("in order to", "to"), ["train daily"], ["train daily"]),
        ("We ran in order to win.", ("in order to", "to"), ["in order to", "in order"], ["to"]),
        (
            "They put off the launch.",
            ("put off", "postpone"),
            ["put off the launch", "the launch"],
            ["postponed the launch", "the launch"],
        ),
        ("They put off the launch.", ("put off", "postpone"), ["off the launch", "They put"], []),
        (
            "It is a big house.",
            ("big", "enormous"),
            ["a big house", "big", "is a"],
            ["an enormous house", "enormous", "is an"],
        ),
        ("The big house.", ("big", "very big"), ["The", "big", "house"], ["The", "very big", "house"]),
        ("We look, ok.", ("look", "look up"), ["look", ", ok"], ["look up", ", ok"]),
    ],
)
def test_spans_follow_or_go(text, pair, spans, expected):
    nlp = pipeline([pair])
    doc = labelled(nlp, text, spans=spans)
    new = rewrite(nlp, doc, doc._.paraphrases)
    assert texts(new.spans["sc"]) == expected


def test_labels_follow_moved_text():
    nlp = pipeline([("then", "afterwards")])
    doc = labelled(
        nlp,
        "We then gave Ann Lee Bob Lee.",
        ents=["Ann Lee", "Bob Lee"],
        spans=["gave Ann", "gave Ann Lee Bob Lee"],
    )
    replacement = "Bob Lee to Ann Lee"
    edits = smallest_edits("Ann Lee Bob Lee", replacement, 13)
    moved = Candidate(3, 7, replacement, edits, 0.9, "dative", moves=[Move(13, 20, 24), Move(21, 28, 13)])
    nlp.add_pipe("paraphraser", "other", config={"kinds": []}).set_annotations(doc, [moved])
    new = rewrite(nlp, doc, doc._.paraphrases)
    assert new.text == "We afterwards gave Bob Lee to Ann Lee."
    assert texts(new.ents) == ["Bob Lee", "Ann Lee"]
    assert texts(new.spans["sc"]) == ["gave Bob Lee to Ann Lee"]


def test_a_class_keeps_the_entity_that_it_moves(parser):
    nlp = pipeline(kinds=["lvc"])
    doc = nlp(parser("The board made a careful analysis of Ann Lee's plan."))
    new = rewrite(nlp, doc, doc._.paraphrases[:1])
    assert new.text == "The board carefully analyzed Ann Lee's plan."
    assert texts(new.ents) == texts(doc.ents) != []


def test_a_label_does_not_stay_on_the_word_that_takes_its_place(parser):
    nlp = pipeline(kinds=["passive"], mode="generate")
    doc = parser("Then they despised me.")
    doc.spans["sc"] = [Span(doc, 1, 2, "AGENT"), Span(doc, 2, 3, "EVENT"), Span(doc, 1, 4, "CLAUSE")]
    new = rewrite(nlp, doc, nlp(doc)._.paraphrases)
    assert texts(new.spans["sc"]) == ["despised", "I was despised by them"]
    assert variants(nlp, doc) == []


def test_word_for_word_keeps_the_parse_but_not_the_lemma(parser):
    nlp = pipeline([("big", "enormous")])
    doc = nlp(parser("We saw a big house. It fell."))
    new = rewrite(nlp, doc, doc._.paraphrases)
    assert [(t.tag_, t.dep_, t.head.i) for t in new] == [(t.tag_, t.dep_, t.head.i) for t in doc]
    assert [token.lemma_ for token in new[:5]] == ["we", "see", "", "", "house"]


def test_other_changes_unset_the_parse_and_keep_the_sentences(parser):
    nlp = pipeline([("in order to", "to")])
    doc = nlp(parser("We ran. In order to win, we train. It works."))
    new = Doc(Vocab()).from_bytes(rewrite(nlp, doc, doc._.paraphrases).to_bytes())
    assert texts(new.sents) == ["We ran.", "To win, we train.", "It works."]
    assert not new.has_annotation("DEP")
    assert [token.tag_ for token in new[:5]] == ["PRP", "VBD", ".", "", "VB"]


def test_what_was_not_annotated_stays_so():
    nlp = pipeline([("buy", "pay for")])
    doc = nlp("We buy it. Fine.")
    new = rewrite(nlp, doc, doc._.paraphrases)
    assert not any(map(new.has_annotation, ["ENT_IOB", "SENT_START", "TAG"]))


def test_a_lost_entity_leaves_its_tokens_unlabelled():
    nlp = pipeline([("put off", "postpone")])
    doc = nlp("They put off Easter today")
    doc.ents = [Span(doc, 2, 4, "X")]
    new = rewrite(nlp, doc, doc._.paraphrases)
    assert [token.ent_iob_ for token in new] == ["O", "", "", "O"]
    assert variants(nlp, doc) == []


def test_group_attributes_and_single_values_are_carried():
    nlp = pipeline([("buy", "purchase")])
    doc = nlp("We buy from Oslo.")
    doc.spans["sc"] = SpanGroup(doc, attrs={"by": "model"}, spans=[doc[3:4]])
    doc.user_data.update(
        {"id": 7, "offsets": [12, 16], ("._.", "sure", 12, 16): 0.5, ("._.", "pin", 12, None): 1}
    )
    new = rewrite(nlp, doc, doc._.paraphrases)
    assert new.spans["sc"].attrs == {"by": "model"}
    assert new.user_data == {"id": 7, ("._.", "sure", 17, 21): 0.5, ("._.", "pin", 17, None): 1}


def test_plain_data_is_carried_unless_it_may_point_into_the_text():
    nlp = pipeline([("buy", "pay for")])
    doc = nlp("We buy tea")
    lasting = {"meta": {"source": "web", "page": 3}, ("._.", "topics", None, None): ["trade"]}
    doc.user_data.update(lasting, answer_start=7, answer={"start": 7}, tags=["O", "O", "B-FOOD"])
    assert rewrite(nlp, doc, doc._.paraphrases).user_data == lasting


def test_a_new_word_does_not_get_the_old_reading_or_gender():
    nlp = pipeline([("本", "書籍")], "ja")
    doc = nlp("本を読む。")
    assert rewrite(nlp, doc, doc._.paraphrases)[0].morph.get("Reading") == ["ショセキ"]
    nlp = pipeline([("Autos", "Wagen")], "de")
    doc = nlp(Doc(nlp.vocab, ["Autos", "fahren"], morphs=["Gender=Neut|Number=Plur", "Number=Plur"]))
    assert [str(token.morph) for token in rewrite(nlp, doc, doc._.paraphrases)] == ["", "Number=Plur"]


def test_an_entity_that_was_set_after_the_proposals_does_not_grow():
    nlp = pipeline([("apple", "apple tree")])
    doc = nlp("We like Apple now.")
    doc.ents = [Span(doc, 2, 3, "ORG")]
    assert variants(nlp, doc) == []


def test_the_entities_in_a_treebank_are_found_and_protected(parser):
    nlp = pipeline([("big", "large"), ("see", "visit")])
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "LOC", "pattern": "Big Sur"}])
    assert texts(variants(nlp, parser("We see Big Sur.", disable=["ner"]))) == ["We visit Big Sur."]


def test_overlaps_are_refused_or_resolved():
    nlp = pipeline([("big", "large"), ("big", "huge"), ("box", "crate")])
    doc = nlp("The big box.")
    with pytest.raises(ParaphraseError, match="overlaps"):
        rewrite(nlp, doc, doc._.paraphrases)
    assert rewrite(nlp, doc, doc._.paraphrases, resolve=True).text == "The large crate."
    with pytest.raises(ParaphraseError, match="another text"):
        rewrite(nlp, nlp("A big box."), doc._.paraphrases[:1])


def test_a_new_article_is_never_left_before_another_word():
    nlp = pipeline([("some", "a"), ("big", "enormous")])
    assert set(texts(variants(nlp, nlp("in some big way")))) == {"in a big way", "in some enormous way"}


@pytest.mark.parametrize("seed", range(5))
def test_the_only_edit_is_found_under_every_seed(seed):
    nlp = pipeline([("big", "large")])
    found = variants(nlp, nlp("Zorblat quenks the big flib."), n=1, seed=seed)
    assert texts(found) == ["Zorblat quenks the large flib."]


def test_nothing_to_change_gives_no_variant():
    nlp = pipeline([("big", "large")])
    assert (
        variants(nlp, nlp("ok ok ok"), n=5)
        == variants(nlp, nlp(""), n=5)
        == variants(nlp, nlp("big"), n=0)
        == []
    )


def test_variants_are_distinct_seeded_and_exhaustive():
    nlp = pipeline([("big", "large"), ("big", "huge"), ("box", "crate"), ("buy", "get")])
    doc = nlp("We buy the big box.")
    assert len(set(texts(variants(nlp, doc, n=50)))) == 2 * 3 * 2 - 1
    assert len(variants(nlp, doc, n=50, max_edits=1)) == 4
    assert texts(variants(nlp, doc, n=3, seed=1)) == texts(variants(nlp, doc, n=3, seed=1))
    assert len({tuple(texts(variants(nlp, doc, n=3, seed=seed))) for seed in range(5)}) > 1


def test_variants_of_a_doc_from_a_file():
    nlp = pipeline([("buy", "purchase"), ("best", "top")])
    data = DocBin(docs=[labelled(pipeline(), "We buy from Best Buy.", ents=["Best Buy"])]).to_bytes()
    (doc,) = DocBin().from_bytes(data).get_docs(Vocab())
    (new,) = variants(nlp, doc)
    assert (new.text, texts(new.ents), new.ents[0].label_) == (
        "We purchase from Best Buy.",
        ["Best Buy"],
        "X",
    )
    assert doc._.paraphrases == []


def test_a_text_in_place_of_a_doc_is_named():
    with pytest.raises(ParaphraseError, match="Expected a Doc, not a str"):
        variants(pipeline(), "We buy it.")


def test_variants_need_a_paraphraser(parser):
    with pytest.raises(ParaphraseError, match="add_pipe"):
        variants(parser, parser.make_doc("We buy it."))


PAIRS = [
    ("big", "enormous"),
    ("old", "very old"),
    ("get rid of", "discard"),
    ("in order to", "to"),
    ("buy", "pay for"),
]
WORDS = [
    "a",
    "an",
    "big",
    "Big",
    "BIG",
    "old",
    "got rid of",
    "in order to",
    "buys",
    "box",
    "😀",
    "café",
    "(",
    ")",
    ",",
]
GAPS = [" "] * 8 + ["  ", "\t", "\n", "\n\n", "\u00a0", "\r\n"]


@pytest.mark.parametrize("seed", range(4))
def test_nothing_outside_the_edits_changes_and_labels_cover_the_right_text(seed):
    rng, nlp = random.Random(seed), pipeline(PAIRS)
    changed = 0
    for _ in range(60):
        doc = nlp.make_doc("".join(rng.choice([*WORDS, "Oslo"]) + rng.choice(GAPS) for _ in range(14)))
        doc.ents = [Span(doc, token.i, token.i + 1, f"E{token.i}") for token in doc if token.text == "Oslo"]
        words = [token.i for token in doc if not token.is_space]
        places = (sorted(rng.choices(words, k=2)) for _ in range(6))
        doc.spans["sc"] = [Span(doc, first, last + 1, f"S{i}") for i, (first, last) in enumerate(places)]
        chosen = []
        for found in nlp(doc)._.paraphrases:
            assert all(
                found.span.start_char <= start or doc.text[start:end].lower() in ("a", "an")
                for start, end, _ in found.edits
            )
            assert all(end <= found.span.end_char for _, end, _ in found.edits)
            if rng.random() < 0.7:
                chosen.append(found)
        new = rewrite(nlp, doc, chosen)
        edits = sorted(edit for found in chosen for edit in found.edits)
        changed += len(edits)
        assert new.text == apply_edits(doc.text, edits)
        assert texts(new) == texts(nlp.make_doc(new.text))
        assert [(e.text, e.label_) for e in new.ents] == [(e.text, e.label_) for e in doc.ents]
        carried = {span.label_: span.text for span in new.spans["sc"]}
        for span in doc.spans["sc"]:
            left, right = span.start_char, span.end_char
            if not any(p.span.start_char < edge < p.span.end_char for p in chosen for edge in (left, right)):
                inside = [(s - left, e - left, text) for s, e, text in edits if left <= s and e <= right]
                assert carried[span.label_] == apply_edits(span.text, inside)
        for variant in variants(nlp, doc, n=2, seed=seed):
            assert len(variant.spans["sc"]) == 6 and texts(variant.ents) == texts(doc.ents)
    assert changed > 100
