"""What HConvoNet and HCDIR both read: words and profiles."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tact.models.profiles import ProfileReader
from tact.models.words import cut, encoder_vectors, starting_vectors, word2vec_vectors

PEOPLE = [
    {"age": age, "region": region, "nickname": f"n{n}", "Religion": region, "shop": "one"}
    for n, (age, region) in enumerate([("20", "north"), ("40", "south")] * 5)
]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I DON’T want it!", ["i", "don't", "want", "it"]),
        ("我不想買保險", ["我", "不想", "买", "保险"]),
        ("加 ２ 盒oat milk", ["加", "2", "盒", "oat", "milk"]),
        (" ?! ", []),
    ],
)
def test_cutting(text, words):
    assert cut(text) == words


def test_vectors_from_an_encoder_are_the_mean_of_a_words_pieces():
    tokenizer = SimpleNamespace(ids={"unsafe": [0, 1], "?": []}.get)
    assert encoder_vectors(tokenizer, np.array([[1, 2], [3, 6]]))(["unsafe", "?"]).tolist() == [[2, 4], [0, 0]]


def test_vectors_from_a_word2vec_file(tmp_path):
    (tmp_path / "vectors.txt").write_text("2 2\n保险 0.5 -1\ndog 2 3 \n", encoding="utf-8")
    assert word2vec_vectors(tmp_path / "vectors.txt")(["dog", "cat", "保险"]).tolist() == [[2, 3], [0, 0], [0.5, -1]]


def test_starting_vectors_keep_the_main_axis_and_fill_in_unknown_words():
    source = np.array([[11, 5], [-9, 5], [0, 0]], np.float32)
    rows = starting_vectors(["a", "b", "new"], lambda words: source, 1, np.random.default_rng(0))
    assert sorted(rows[:2, 0]) == pytest.approx([-1, 1])
    assert rows[2, 0] != 0


def test_a_profile_is_read_without_protected_constant_or_personal_fields():
    reader = ProfileReader.fit(PEOPLE)
    features, values = reader.read([{"age": "45", "region": "south"}, {"age": "old", "region": "west", "new": "1"}])
    assert list(reader.fields) == ["age", "region"]
    assert (features.tolist(), values.tolist()) == ([[1, 3], [0, 0]], [[1.5, 2], [0, 0]])


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.text() | st.floats().map(str), min_size=1, max_size=8))
def test_any_text_in_a_profile_gives_bounded_numbers(texts):
    profiles = [{"field": text} for text in texts * 5]
    _, values = ProfileReader.fit(profiles).read([*profiles, {"field": "nan"}, {"field": "1e999"}])
    assert (np.abs(values) <= 3).all()
