from dataclasses import dataclass, field

import pytest

from tact.assistant.predictions import Predictions, Ranked, Ranking, Score, Unavailable
from tests.offers.floor import Floor


@dataclass
class ScriptedModels:
    """Gives the scores that a test sets, and keeps what was asked. test_live.py has the real ones."""

    question: float = 0.9
    dialogue: float = 0.0
    related: dict = field(default_factory=dict)
    is_down: bool = False
    calls: list = field(default_factory=list)

    def __call__(self, _, wanted):
        self.calls.append(wanted)
        answers = {
            "question": Score(self.question, 0.5, "spqi-1"),
            "dialogue": Score(self.dialogue, 0.5, "hconvonet-1"),
            "insurance": Ranking([Ranked(each, 0.5) for each in wanted.insurance or ()], "hcdir-1"),
            "related": Ranking([Ranked(*each) for each in self.related.items()], "item_item-1"),
        }
        asked = [part for part in answers if getattr(wanted, part) is not None]
        return Predictions(**{part: Unavailable("late") if self.is_down else answers[part] for part in asked})


@pytest.fixture
def models(monkeypatch):
    scripted = ScriptedModels()
    monkeypatch.setattr("tact.assistant.offers.decision.predict", scripted)
    return scripted


@pytest.fixture
def floor(shop, models):
    floor = Floor(shop).stock()
    floor.configure(holdout=0)
    return floor
