"""Cuts a description into the sentences that may be quoted alone."""

import re

from tact.assistant.language.lexicon import in_all_languages

_NOT_AN_END = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in in_all_languages("answers", "abbreviations"))
_BETWEEN = re.compile(rf"(?<=[.!?])(?i:{_NOT_AN_END})\s+(?![a-z\s])|(?<=[。！？；])|[\n•]")


def sentences(text: str) -> list[str]:
    return [sentence for part in _BETWEEN.split(text) if re.search(r"\w", sentence := part.strip())]
