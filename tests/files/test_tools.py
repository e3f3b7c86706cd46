"""Memories as translation tools write them."""

from collections import Counter

import pytest

from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.files import Bitext, read_bitext

XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:mq="MQXliff"
 xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0" xmlns:m="http://www.memsource.com/mxlf/2.0">
<file source-language="en-GB" target-language="fr-FR"><header>{}</header><body>{}</body></file></xliff>"""
PLAIN = "<source>Yes</source><target>Oui</target>"


def read(path, pivot="fr"):
    skipped = Counter()
    return list(read_bitext(Bitext.parse(f"{pivot}={path}"), "en", skipped=skipped)), skipped


def marked(*segments):
    return " ".join(f'<mrk mtype="seg" mid="{mid}">{text}</mrk>' for mid, text in segments)


def test_a_trados_paragraph_is_read_by_sentence(save):
    sources = marked((1, "One."), ("2_x0020_a", "Two."), (3, "Three."), (4, "Four."), (5, "Five."))
    edited = '<mrk mtype="x-sdl-deleted">Une</mrk><mrk mtype="x-sdl-added">Un</mrk>.'
    targets = marked((3, "Trois."), (1, edited), ("2_x0020_a", "Douze."), (4, ""), (5, "Five."))
    states = '<sdl:seg id="1" conf="Translated"/><sdl:seg id="2 a" conf="Draft"/>'
    states += '<sdl:seg id="3" conf="ApprovedSignOff"/><sdl:seg id="4"/><sdl:seg id="5"/>'
    unit = f"""<trans-unit><source>One. Two. Three. Four. Five.</source><seg-source>{sources}</seg-source>
        <target><g id="1">{targets}</g></target><sdl:seg-defs>{states}</sdl:seg-defs></trans-unit>"""
    assert read(save("a.sdlxliff", XLIFF.format("", unit))) == (
        [("One.", "Un."), ("Three.", "Trois.")],
        {"fuzzy": 1, "untranslated": 2},
    )


def test_a_target_without_segments_pairs_with_the_whole_source(save):
    sources = marked((1, "One."), (2, "Two."))
    unit = f"<source>One. Two.</source><seg-source>{sources}</seg-source><target>Un, deux.</target>"
    path = save("a.xlf", XLIFF.format("", f"<trans-unit>{unit}</trans-unit>"))
    assert read(path) == ([("One. Two.", "Un, deux.")], {})


def test_a_group_passes_on_that_it_is_not_to_be_translated(save):
    units = f'<trans-unit>{PLAIN}</trans-unit><trans-unit translate="yes">{PLAIN}</trans-unit>'
    path = save("a.xlf", XLIFF.format("", f'<group translate="no"><group>{units}</group></group>{units}'))
    assert read(path) == ([("Yes", "Oui")] * 3, {"untranslated": 1})


def test_trados_embeds_the_source_document(save):
    header = f'<internal-file form="base64">{"QUJD" * 4_000_000}</internal-file>'
    path = save("a.sdlxliff", XLIFF.format(header, f"<trans-unit>{PLAIN}</trans-unit>"))
    assert read(path) == ([("Yes", "Oui")], {})


@pytest.mark.parametrize(
    ("marks", "counted"),
    [
        ('mq:status="ManuallyConfirmed"', None),
        ('mq:status="PreTranslated" mq:percent="101"', None),
        ('mq:status="PreTranslated" mq:percent="75"', "fuzzy"),
        ('mq:status="PartiallyEdited"', "fuzzy"),
        ('mq:status="NotStarted"', "untranslated"),
        ('m:confirmed="2"', None),
        ('m:confirmed="0"', "fuzzy"),
        ('translate="no"', "untranslated"),
    ],
)
def test_states_of_memoq_and_phrase(save, marks, counted):
    path = save("a.xlf", XLIFF.format("", f"<trans-unit {marks}>{PLAIN}</trans-unit>"))
    assert read(path) == (([], {counted: 1}) if counted else ([("Yes", "Oui")], {}))


@pytest.mark.parametrize(
    "source",
    [
        'Save<ph>&lt;mq:ch val="\n" /&gt;</ph>it',
        'Save <mrk mtype="x-mq-tc" mq:tctype="del">this</mrk><mrk mtype="x-mq-tc" mq:tctype="ins">it</mrk>',
        'Save<x id="1" equiv-text="&#9;"/>it',
        'Save<ph id="1" type="fmt" subType="xlf:lb"/>it',
        'S<bpt id="1">&lt;pre&gt;</bpt>ave<ept id="1">&lt;/pre&gt;</ept> it',
        "<![CDATA[<p>Save</p><p>it</p>]]>",
        "Save&amp;nbsp;it",
        "&lt;f0&gt;Save&lt;/f0&gt; it&lt;x1/&gt;",
        "{1&gt;Save&lt;1}{j}{b&gt;it&lt;b}{2}",
    ],
)
def test_inline_tags_neither_join_words_nor_leave_any(save, source):
    unit = f'<trans-unit m:confirmed="1"><source>{source}</source><target>Oui</target></trans-unit>'
    assert read(save("a.xlf", XLIFF.format("", unit))) == ([("Save it", "Oui")], {})


def test_po_from_msgmerge_with_previous_texts(save):
    text = """#-----------
#, fuzzy
#~| msgid "Older"
#~ msgid "Old"
#~ msgstr "Vieux"

#, fuzzy
#| msgid "Near"
msgid "Close"
msgstr "Proche"

#: app.c:1
msgid  "Yes"
msgstr "Oui"
"""
    assert read(save("a.po", text)) == ([("Yes", "Oui")], {"fuzzy": 1})


def test_po_in_a_language_with_one_plural_form(save):
    header = 'msgid ""\nmsgstr "Language: Japanese\\nPlural-Forms: nplurals=1; plural=0;\\n"\n'
    path = save("a.po", header + 'msgid "file"\nmsgid_plural "files"\nmsgstr[0] "ファイル"\n')
    assert read(path, "ja") == ([("file", "ファイル")], {})


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_long_po_file_is_not_cut_inside_an_entry(save, monkeypatch, gap):
    monkeypatch.setattr("spacy_paraphrase.files.memories.po._BATCH", 1)
    monkeypatch.setattr("spacy_paraphrase.files.memories.po.MAX_ENTRY", 200)
    lines = ["#, fuzzy", 'msgctxt "c"', 'msgid "a"', 'msgstr "b"', 'msgid "Yes"', 'msgstr ""', '"Oui"'] * 20
    assert read(save("a.po", gap.join(lines))) == ([("Yes", "Oui")] * 20, {"fuzzy": 20})
    with pytest.raises(ParaphraseError, match=f"line {140 * len(gap) + 1}: not a valid PO entry: msgfoo"):
        read(save("a.po", gap.join([*lines, 'msgfoo "a"'])))


def test_tags_nested_deeper_than_any_tool_writes_them(save):
    unit = f"<trans-unit><source>{'<g>' * 1500}a{'</g>' * 1500}</source></trans-unit>"
    with pytest.raises(ParaphraseError, match="past a limit"):
        read(save("a.xlf", XLIFF.format("", unit)))
