"""Puts a transcriber's homophones right, in places where the written word makes no sense: "add to cans of tuna"."""

from collections.abc import Iterator, Sequence

from tact.assistant.conversation.hearing.cues import Cue, Token
from tact.assistant.language.amounts import Amount, is_container
from tact.assistant.language.lexicon import LANGUAGES, in_all_languages, load
from tact.assistant.language.text import fold

_NUMBERS = {word: n for each in LANGUAGES for word, n in load(each, "speech").get("misheard_numbers", {}).items()}
_ADD = in_all_languages("speech", "misheard_add")


def as_meant(text: str, tokens: Sequence[Token]) -> Iterator[Token]:
    words = [fold(text[token.start : token.end]) for token in tokens]
    cues = [token.cue for token in tokens]
    for at, token in enumerate(tokens):
        if at == 0 and words[0] in _ADD and Cue.LIST in cues and cues[1] in (Cue.THING, Cue.AMOUNT):
            yield token._replace(cue=Cue.ADD)
        elif words[at] in _NUMBERS and _is_place_of_a_count(cues[:at], tokens[at + 1 :], words[at + 1 :]):
            yield Token(Cue.AMOUNT, token.start, token.end, amount=Amount(_NUMBERS[words[at]]))
        else:
            yield token


def _is_place_of_a_count(before: Sequence[Cue], after: Sequence[Token], words_after: Sequence[str]) -> bool:
    if all(token.cue in (Cue.PAUSE, Cue.FILLER) for token in after):  # "make that too"
        return list(before[-2:]) in ([Cue.CHANGE, Cue.IT], [Cue.CHANGE, Cue.THIS])
    is_goods = is_container(words_after[0]) or bool(after[0].mention and after[0].mention.products)
    return is_goods and bool(before) and before[-1] is Cue.ADD
