"""The form in which texts are compared, and the language that they are in."""

import re
import unicodedata
from functools import cache

from opencc import OpenCC

from tact.assistant.language.lexicon import LANGUAGES, load

HAN = "\u3400-\u9fff"
_QUOTES = {"‘": "'", "’": "'", "ʼ": "'", "“": '"', "”": '"', "–": "-", "—": "-"}
_SIMPLIFIER = OpenCC("t2s")


class _Folds(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        plain = "".join(part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part))
        if re.fullmatch(f"[{HAN}]", plain):
            plain = _SIMPLIFIER.convert(plain)
        plain = _QUOTES.get(plain, plain).lower()
        self[code] = plain if len(plain) == 1 else character
        return self[code]


_FOLDS = _Folds()


def fold(text: str) -> str:
    """Without case, accents, full width or traditional script. The length is kept, so spans fit the original too."""
    return text.translate(_FOLDS)


def detect_language(text: str, default: str) -> str:
    """The language whose script carries the sentence: "加两盒 oat milk" is Chinese, "how much is 豆腐" English."""
    folded = fold(text)
    written = [language for language in LANGUAGES if _script(language).search(folded)]
    if len(written) > 1:
        return max(written, key=lambda language: (*_weight(folded, language), language == default))
    if written and set(_script(written[0]).findall(folded)) - _borrowed(written[0]):
        return written[0]
    return default


def language_of_tag(tag: str | None) -> str | None:
    """The language that a tag such as zh-CN, zh_Hans or en-GB means, or None if Tact does not speak it."""
    primary = re.split("[-_]", (tag or "").strip().lower())[0]
    return next((language for language in LANGUAGES if primary in load(language, "text")["tags"]), None)


@cache
def _script(language: str) -> re.Pattern[str]:
    return re.compile(load(language, "text")["script"])


@cache
def _borrowed(language: str) -> frozenset[str]:
    return frozenset(load(language, "text").get("borrowed", "").split())


def _weight(folded: str, language: str) -> tuple[int, int]:
    """Grammar words show the language of a sentence, whatever the language of the names in it."""
    units = _script(language).findall(folded)
    grammar = load(language, "text")["grammar"].split()
    return sum(unit in grammar for unit in units), len(units)
