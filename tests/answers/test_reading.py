import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tact.assistant.answers import sensitive_kind, topic_of
from tact.assistant.answers.bm25 import Bm25
from tact.assistant.answers.sentences import sentences
from tact.assistant.answers.terms import terms

words = st.lists(st.sampled_from("abcde"), max_size=6)


@pytest.mark.parametrize(
    "parts",
    [
        ["It holds 1.5 L.", "Approx. 20 cm tall, e.g. for a shelf!", "Is it light?"],
        ["容量1.5升。", "可以机洗；", "保修两年"],
    ],
)
def test_a_description_is_cut_only_where_a_sentence_ends(parts):
    assert sentences(" ".join(parts)) == parts


@given(st.text("aB1奶 .。?\n•"))
def test_cutting_loses_no_word(text):
    assert [*filter(str.isalnum, "".join(sentences(text)))] == [*filter(str.isalnum, text)]


def test_terms_meet_across_endings_and_scripts():
    assert terms("Are the BATTERIES included?") == terms("battery including")
    assert terms("電池的\n容量") == ["电", "池", "电池", "容", "量", "容量"]


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("is it gluten free", "allergens"),
        ("does it contain peanuts or much sugar", "allergens"),
        ("Can I FREEZE it?", "storage"),
        ("蛋白質多嗎", "nutrition"),
        ("门诊能报吗", "cover"),
        ("are the cookies crunchy", None),
    ],
)
def test_topics(text, topic):
    assert topic_of(text) == topic


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("my husband died and I have to claim", "bereavement"),
        ("we had to put our old dog down", "bereavement"),
        ("我要理赔", "claim"),
        ("my son is allergic to eggs", "allergy"),
        ("my phone battery died", None),
        ("does it cover accidental death", None),
    ],
)
def test_sensitive_moments(text, kind):
    assert sensitive_kind(text) == kind


def test_a_rare_word_and_a_short_text_count_for_more():
    scores, _ = Bm25([["rare"], ["common"], ["common", "x", "y"]]).score(["rare", "common"])
    assert scores[0] > scores[1] > scores[2] > 0


@given(st.lists(words, min_size=1, max_size=5), words.filter(bool).map(set))
def test_coverage_runs_from_no_word_shared_to_all(texts, asked):
    scores, coverage = Bm25(texts).score(asked)
    assert (scores > 0).tolist() == (coverage > 0).tolist() == [not asked.isdisjoint(text) for text in texts]
    assert np.isclose(coverage, 1).tolist() == [asked <= set(text) for text in texts]
