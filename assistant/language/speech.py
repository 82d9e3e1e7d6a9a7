"""Makes a text fit to be read aloud."""

import re
from functools import cache

from tact.assistant.language.lexicon import load

_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S*[^\s.,;:!?]")
_UNSPEAKABLE = re.compile(r"[^\w\s.,;:!?'’$£€¥，。、；：！？-]|_")
_SPACE_TO_DROP = re.compile(r" (?=[ .,;:!?，。、；：！？])")


def speakable(text: str, language: str) -> str:
    """Units and signs are spelt out. Brackets, markup, emoji and web addresses are dropped."""
    text = _ADDRESS.sub("", text)
    for pattern, spoken in _spellings(language):
        text = pattern.sub(spoken, text)
    return _SPACE_TO_DROP.sub("", " ".join(_UNSPEAKABLE.sub(" ", text).split()))


@cache
def _spellings(language: str) -> list[tuple[re.Pattern[str], str]]:
    speech = load(language, "speech")
    units = [
        (rf"(?<=\d) ?(?i:{re.escape(unit)})(?![A-Za-z])", f" {spoken}") for unit, spoken in speech["units"].items()
    ]
    return [(re.compile(pattern), spoken) for pattern, spoken in [*units, *speech["patterns"]]]
