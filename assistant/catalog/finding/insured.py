"""Finds an insurance by what it insures: "holiday insurance", "I want to insure my dog", 给猫买保险."""

from collections.abc import Sequence
from functools import lru_cache

from tact.assistant.catalog.finding.stretches import Stretch
from tact.assistant.catalog.indexing.grading import Fit
from tact.assistant.catalog.indexing.vocabulary import INSURANCE, INSURED, Phrase
from tact.assistant.catalog.indexing.words import Word, split, stems
from tact.assistant.catalog.items import Insurance


def insurance_meant(insurances: Sequence[Insurance], words: Sequence[Word], stretch: Stretch) -> tuple[Insurance, ...]:
    """For the bare word "insurance" the whole sentence may say which. Otherwise only the name's own words may."""
    said = list(words[stretch.start : stretch.end])
    if not stretch.whole:  # "cover" is a verb too, so it is no part of the stretch
        said += [word for word in words[stretch.end :][:1] if (word.text,) in INSURANCE and not word.plural]
    if said[-1].listed not in INSURANCE or (stretch.whole and stretch.whole.best == Fit.EXACT):
        return ()
    subject: Phrase = stems(said[: -len(said[-1].listed)])
    subjects = {group for group in INSURED if subject in group} if subject else _subjects_in(words)
    return tuple(insurance for insurance in insurances if subjects & _subjects_of(*insurance.names))


def insurance_spoken_of(insurances: Sequence[Insurance], text: str) -> set[str]:
    """The ids of those that insure something in the text: "vets cost so much" speaks of pet insurance."""
    subjects = _subjects_in(split(text))
    return {insurance.id for insurance in insurances if subjects & _subjects_of(*insurance.names)}


def _subjects_in(words: Sequence[Word]) -> set[frozenset[Phrase]]:
    """Whole words only: 自行车 is no 车."""
    return {group for group in INSURED if any(word.listed in group for word in words)}


@lru_cache(maxsize=1024)
def _subjects_of(*names: str) -> set[frozenset[Phrase]]:
    return _subjects_in(split(", ".join(names)))
