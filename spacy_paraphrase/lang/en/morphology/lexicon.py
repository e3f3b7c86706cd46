"""The English word list: parts of speech and irregular forms."""

from functools import cache
from pathlib import Path

from .spelling import BASE_TAGS, LAST_LETTERS, PART_OF_TAG, TAGS, regular, stems

WORDS = Path(__file__).parent / "words.tsv"

Forms = dict[str, list[str]]


def read_entries(path: Path) -> tuple[dict[str, str], dict[str, Forms]]:
    """Parts of speech and irregular forms, from a comment line and rows like `go  nv  VBD=went VBN=gone`."""
    cells = path.read_text("utf-8").partition("\n")[2].replace("\n", "\t").split("\t")[:-1]
    bases, parts, listed = cells[0::3], cells[1::3], cells[2::3]
    irregular = {
        base: {form[:3]: form[4:].split("/") for form in forms.split()}
        for base, forms in zip(bases, listed, strict=True)
        if forms
    }
    return dict(zip(bases, parts, strict=True)), irregular


class Lexicon:
    def __init__(self, path: Path) -> None:
        #: Letters for noun, verb, adjective and adverb (nvar), and m for a noun that takes no plural.
        self.parts, self._irregular = read_entries(path)
        self._bases: dict[str, list[str]] = {}
        for base, forms in self._irregular.items():
            for variants in forms.values():
                for form in variants:
                    self._bases.setdefault(form, []).append(base)

    def is_mass(self, noun: str) -> bool:
        return self.parts.get(noun, "").endswith("m")

    def forms(self, base: str, tag: str) -> list[str]:
        """The spellings of one form of a word, the usual one first."""
        listed = self._irregular.get(base, {}).get(tag)
        if listed:
            return listed
        if base not in self.parts and "-" in base[1:-1]:
            prefix, _, last = base.rpartition("-")
            return [f"{prefix}-{form}" for form in self.forms(last, tag)] if last else []
        form = regular(base, tag) if LAST_LETTERS.get(tag) != "" else base
        return [form] if form else []

    def tags(self, word: str, base: str, parts: str) -> tuple[str, ...]:
        if base in self._irregular or "-" in base:
            return tuple(
                [
                    tag
                    for tag in _tags_of(parts)
                    if word in self.forms(base, tag) or (word == base and tag in PART_OF_TAG)
                ]
            )
        if word == base:
            return _tags_of(parts, "")
        if not word.endswith(("s", "d", "g")):
            return ()
        return tuple([tag for tag in _tags_of(parts, word[-1]) if regular(base, tag) == word])

    def inflected_from(self, word: str) -> list[str]:
        """The listed words, other than itself, that a word is a form of."""
        found, parts = dict.fromkeys([*self._bases.get(word, ()), *stems(word)]), self.parts
        return [
            base for base in found if base != word and base in parts and self.tags(word, base, parts[base])
        ]


@cache
def _tags_of(parts: str, ending: str | None = None) -> tuple[str, ...]:
    """The tags of these parts of speech: all, or those whose regular form adds a last letter or nothing."""
    tags = [tag for part in parts.replace("m", "") for tag in BASE_TAGS[part] + TAGS[part]]
    return tuple(tag for tag in tags if ending is None or LAST_LETTERS.get(tag) == ending)


@cache
def lexicon() -> Lexicon:
    return Lexicon(WORDS)
