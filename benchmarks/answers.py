"""Answer retrieval beside TF-IDF. Each set is imported as a shop and asked through `find_answer`.

python -m benchmarks.answers DATA [SET...]
"""

import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.answer_sets import SETS, Question
from tact.assistant.answers import Answer, find_answer
from tact.assistant.answers.retrieval import THRESHOLD
from tact.assistant.catalog import current_catalog
from tact.assistant.importing import import_frames
from tact.assistant.language.text import detect_language
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

THRESHOLDS = [0, 0.5, THRESHOLD, 0.8]


def ask_tact(questions: Sequence[Question]) -> list[Answer | None]:
    """The best answer to each, however unsure. The facts have no topic, so ranking has to find them."""
    ids = {key: str(number) for number, key in enumerate(dict.fromkeys((q.product, q.facts) for q in questions))}
    products = [{"id": key, "name": name.split("|")[0], "aliases": name} for (name, _), key in ids.items()]
    facts = [{"product_id": key, "topic": "details", "text": text} for (_, texts), key in ids.items() for text in texts]
    with tempfile.TemporaryDirectory() as home:
        shop = Shop(Settings(home=Path(home)))
        import_frames(shop, {"products": pl.DataFrame(products), "facts": pl.DataFrame(facts)})
        catalog = current_catalog(shop)
        return [
            find_answer(
                shop, catalog.product(ids[q.product, q.facts]), None, q.text, None, detect_language(q.text, "en"), 0
            )
            for q in questions
        ]


def ask_tfidf(questions: Sequence[Question]) -> list[str]:
    corpus = sorted({text for facts in {q.facts for q in questions} for text in facts})
    chinese = detect_language(questions[0].text, "en") == "zh"
    options = {"analyzer": "char", "ngram_range": (1, 2)} if chinese else {"stop_words": "english"}
    vectorizer = TfidfVectorizer(sublinear_tf=True, **options).fit(corpus)
    matrix = cache(vectorizer.transform)
    return [q.facts[(matrix(q.facts) @ vectorizer.transform([q.text]).T).toarray().argmax()] for q in questions]


def quotes(answer: str, facts: frozenset[str]) -> bool:
    """Where a label of several facts is quoted, only the first counts."""
    return any("".join(answer.split()).startswith("".join(fact.split())) for fact in facts)


def share(hits: Sequence[bool]) -> str:
    mean = np.mean(hits)
    return f"{mean:.3f} ± {np.sqrt(mean * (1 - mean) / len(hits)):.3f}"


def report(name: str, questions: list[Question]) -> None:
    asked = list(zip(questions, ask_tact(questions), ask_tfidf(questions), strict=True))
    held_out = [row for row in asked if not row[0].for_development]
    for part, rows in {"all": asked, "held out": held_out}.items():
        answerable = [row for row in rows if row[0].right]
        tact = [answer is not None and quotes(answer.text, q.right) for q, answer, _ in answerable]
        tfidf = [text in q.right for q, _, text in answerable]
        print(f"{name}, {part}, {len(answerable)} answerable: TF-IDF {share(tfidf)}, Tact {share(tact)}")
    for threshold in THRESHOLDS:
        given = [(q, answer.text) for q, answer, _ in held_out if answer and answer.score >= threshold]
        partial = np.mean([not quotes(text, q.right) and quotes(text, q.helpful) for q, text in given])
        wrong = np.mean([not quotes(text, q.right | q.helpful) for q, text in given])
        line = f"  threshold {threshold:.2f}: answers {len(given) / len(held_out):.1%} of {len(held_out)} held out"
        print(f"{line}; of those {partial:.1%} partial, {wrong:.1%} wrong", end="")
        if unanswerable := sum(not q.right for q, _, _ in held_out):
            print(
                f"; answers {sum(not q.right for q, _ in given) / unanswerable:.1%} of {unanswerable} unanswerable",
                end="",
            )
        print(flush=True)


def main() -> None:
    data, *wanted = sys.argv[1:]
    for name in wanted or SETS:
        report(name, SETS[name](Path(data)))


if __name__ == "__main__":
    main()
