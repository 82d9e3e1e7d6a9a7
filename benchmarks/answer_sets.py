"""Three public sets of questions and a model-written one, each as products whose facts hold the answers."""

import csv
import json
import random
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import yaml

DEVELOPMENT_SHARE = 0.4
SHOP = "Shop (model-written)"


@dataclass(frozen=True)
class Question:
    text: str
    product: str  # its name
    facts: tuple[str, ...]
    right: frozenset[str]  # the facts that answer it
    helpful: frozenset[str] = frozenset()  # those that answer a part of it

    @property
    def for_development(self) -> bool:
        """Weights and thresholds are chosen on these questions alone."""
        return zlib.crc32(self.text.encode()) % 1000 < DEVELOPMENT_SHARE * 1000


def epqa(data: Path) -> list[Question]:
    """Row order gives the labels away, so facts are shuffled. So does the `answer` column, which is never read."""
    asked = defaultdict(list)
    with (data / "epqa" / "dev.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["candidate"].strip():
                asked[row["qid"]].append(row)
    return [
        Question(
            rows[0]["question"],
            rows[0]["title"],
            _shuffled([row["candidate"].strip() for row in rows]),
            right=frozenset(row["candidate"].strip() for row in rows if row["label"] == "2"),
            helpful=frozenset(row["candidate"].strip() for row in rows if row["label"] == "1"),
        )
        for rows in asked.values()
    ]


def healthcare(data: Path) -> list[Question]:
    lines = (data / "healthcare_gov" / "qa.jsonl").read_text(encoding="utf-8").splitlines()
    return _one_product([(page["question"], page["answer"]) for page in map(json.loads, lines)])


def insqabench(data: Path) -> list[Question]:
    rows = json.loads((data / "insqabench" / "clause_objective.json").read_text(encoding="utf-8"))
    parts = [row["input"].partition("片段内容：")[2].partition("用户提问：") for row in rows]
    return _one_product([(question.strip(), clause) for clause, _, question in parts])


def shop_questions(_: Path) -> list[Question]:
    products = yaml.safe_load(Path(__file__).with_name("shop_questions.yml").read_text(encoding="utf-8"))
    return [
        Question(
            question,
            name,
            _shuffled([text for text in texts if text != "unanswered"]),
            frozenset([text]) - {"unanswered"},
        )
        for name, texts in products.items()
        for text, questions in texts.items()
        for question in questions.split("|")
    ]


SETS = {"ePQA": epqa, "HealthCare.gov": healthcare, "InsQABench": insqabench, SHOP: shop_questions}


def _one_product(pairs: list[tuple[str, str]]) -> list[Question]:
    facts = _shuffled([answer.strip() for _, answer in pairs])
    return [Question(question, "X1", facts, frozenset([answer.strip()])) for question, answer in pairs]


def _shuffled(facts: list[str]) -> tuple[str, ...]:
    distinct = sorted(set(facts))
    random.Random(zlib.crc32(distinct[0].encode())).shuffle(distinct)
    return tuple(distinct)
