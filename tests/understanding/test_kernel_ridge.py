import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.kernel_ridge import KernelRidge as Oracle

from tact.assistant.rasa_runtime.kernel_ridge import (
    OFFSET,
    RIDGE,
    SPELLING_WEIGHT,
    WORDS_WEIGHT,
    KernelRidge,
    Overlap,
    spellings,
    words_and_pairs,
)

EXAMPLES = [["add", "milk"], ["add", "meeting"], ["cancel", "milk"], ["cancel", "meeting"]]
LABELS = ["a", "b", "b", "a"]  # exclusive or: no single word tells anything
VECTORS = np.array([[1, 0, 1, 0], [1, 0, 0, 1], [0, 1, 1, 0], [0, 1, 0, 1]], dtype=np.float32) / np.float32(2**0.5)
sentences = st.lists(st.text("ab奶", min_size=1, max_size=4), min_size=1, max_size=4)


@pytest.fixture(scope="module")
def model():
    return KernelRidge.fit(EXAMPLES, VECTORS, LABELS)


def cosine(features_of, first, second):
    first, second = features_of(first), features_of(second)
    return len(first & second) / (len(first) * len(second)) ** 0.5


def test_features_of_a_mixed_sentence():
    assert words_and_pairs(["加", "oat"]) == {"加", "oat", "^ 加", "加 oat", "oat $"}
    assert spellings(["牛奶", "oat"]) == {"牛", "奶", "牛奶", " oa", "oat", "at ", " oat", "oat "}


@given(st.lists(sentences, min_size=1, max_size=5), sentences, st.sampled_from([words_and_pairs, spellings]))
def test_the_index_gives_the_plain_cosine(examples, sentence, features_of):
    expected = [cosine(features_of, sentence, example) for example in examples]
    assert Overlap(features_of, examples)(sentence) == pytest.approx(expected, abs=1e-6)


def test_scores_match_scikit_learn(model):
    def likeness(words, vector):
        worded = WORDS_WEIGHT * np.array([cosine(words_and_pairs, words, each) for each in EXAMPLES])
        spelled = SPELLING_WEIGHT * np.array([cosine(spellings, words, each) for each in EXAMPLES])
        return (VECTORS @ vector + worded + spelled + OFFSET) ** 2

    gram = [likeness(*example) for example in zip(EXAMPLES, VECTORS, strict=True)]
    oracle = Oracle(alpha=RIDGE, kernel="precomputed").fit(gram, np.eye(2)[[0, 1, 1, 0]])
    words, vector = ["add", "milks"], np.array([0.8, 0, 0.48, 0.36], dtype=np.float32)
    a, b = oracle.predict([likeness(words, vector)])[0]
    assert dict(model.rank(words, vector, 2)) == pytest.approx({"a": a, "b": b}, abs=1e-4)


def test_learns_pairs_of_meanings_from_vectors_alone(model):
    assert [model.rank(["unheard"], vector, 1)[0][0] for vector in VECTORS] == LABELS


def test_a_saved_model_answers_alike(model, tmp_path):
    model.save(tmp_path)
    assert KernelRidge.load(tmp_path).rank(["add"], VECTORS[1], 2) == model.rank(["add"], VECTORS[1], 2)
