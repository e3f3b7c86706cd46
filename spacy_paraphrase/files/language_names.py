"""Languages as files name them."""

import re
import unicodedata
from functools import lru_cache

_ROLES = "text sentence segment string source src original target tgt trg translation translated"
_ROLE = re.compile(rf"(?<![a-z])(?:{_ROLES.replace(' ', '|')})(?![a-z])")
_NAME = re.compile(r"([^\W\d_]+)(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3})| ?[(\[][\w ,-]+)?")
#: Each of these may be named in any other.
_COMMON = ("en", "de", "es", "fr", "it", "ja", "nl", "pt", "ru", "zh")


@lru_cache(maxsize=256)
def base_code(tag: str) -> str:
    """en for en-GB, EN_us and eng."""
    code = re.split(r"[-_@.( ]", tag.strip().lower(), maxsplit=1)[0]
    if len(code) != 3:
        return {"jp": "ja", "no": "nb", "iw": "he"}.get(code, code)
    from babel.core import get_global

    return str(get_global("language_aliases").get(code, code)).split("_")[0]


def language_of(cell: str) -> str | None:
    """The code of the language that a header cell names, as in 'French', 'text_de' or 'Source (en-GB)'."""
    text = unicodedata.normalize("NFC", cell).lower()
    match = _NAME.fullmatch(_ROLE.sub("", text).lstrip(" _-.:([").rstrip(" _-)]"))
    return _names().get(match[1]) or _names().get(base_code(match[1])) if match else None


@lru_cache(maxsize=1)
def _names() -> dict[str, str]:
    from babel import Locale

    english = {code: name for code, name in Locale("en").languages.items() if len(code) == 2}
    others = [(code, Locale(speaker).languages[code]) for speaker in _COMMON for code in _COMMON]
    names = {name.lower(): code for code, name in [*english.items(), *others]}
    return {name: base_code(code) for name, code in (names | {code: code for code in english}).items()}
