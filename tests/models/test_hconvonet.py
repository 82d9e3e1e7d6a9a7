"""HConvoNet as a whole, on conversations whose outcome is obvious."""

from dataclasses import replace

import msgspec
import numpy as np
import polars as pl
import pytest
from polars import col

from tact.models.errors import NotEnoughDataError
from tact.models.hconvonet import rule
from tact.models.hconvonet.config import HConvoNetConfig
from tact.models.hconvonet.messages import MAX_UTTERANCES, IntentRequest
from tact.models.hconvonet.model import HConvoNet
from tact.models.hconvonet.vocabulary import Vocabulary
from tests.models import hconvonet_toy as toy
from tests.models.hconvonet_toy import CONTENT, SHOPPING, WORRIED, saying


@pytest.fixture(scope="module")
def model():
    return HConvoNet.fit(toy.data(), toy.config())


def chances(model, *requests):
    return [result.probability for result in model.score(requests)]


def assert_tells_the_worried_from_the_content(model):
    assert min(chances(model, *map(saying, WORRIED))) > 0.6
    assert max(chances(model, *map(saying, CONTENT))) < 0.4


def test_one_line_is_enough_in_either_language(model):
    assert_tells_the_worried_from_the_content(model)


@pytest.mark.parametrize("changes", [{}, {"profile": False}, {"self_attention": False}, {"pooling": "mean"}])
def test_the_network_alone_learns_it_too(changes):
    config = msgspec.structs.replace(toy.config(), network_share=1.0, **changes)
    assert_tells_the_worried_from_the_content(HConvoNet.fit(toy.data(), config))


def test_the_paper_configuration_learns_it():
    config = msgspec.structs.replace(HConvoNetConfig.paper(), schedule=toy.config().schedule)
    model = HConvoNet.fit(toy.data(), config)
    worried, content = ([("agent", "tell me more"), ("customer", lines[0])] for lines in (WORRIED, CONTENT))
    assert chances(model, IntentRequest(worried))[0] > 0.5 > chances(model, IntentRequest(content))[0]


@pytest.mark.parametrize("changes", [{}, {"network_share": 1.0, "conversation": False}])
def test_a_profile_counts_when_the_words_are_the_same(changes):
    data = toy.data()
    data = replace(
        data,
        lines=data.lines.with_columns(text=pl.lit(WORRIED[0])),
        profiles=data.outcomes.select("conversation_id", pets=col("label").cast(int).cast(str)),
    )
    model = HConvoNet.fit(data, msgspec.structs.replace(toy.config(), **changes))
    with_pets, without = chances(model, saying(WORRIED[0], pets="1"), saying(WORRIED[0], pets="0"))
    assert with_pets > 0.7 > 0.3 > without


def test_shopping_talk_neither_raises_nor_drowns_a_score(model):
    shopping = ["how much is dog food", "what is on my list", "is the cheddar any cheaper", SHOPPING[3]]
    assert all(result.cold and result.probability == 0 for result in model.score([saying(line) for line in shopping]))
    assert chances(model, saying(*shopping, WORRIED[0], *shopping)) == chances(model, saying(WORRIED[0]))


def test_an_agent_talking_alone_is_cold(model):
    assert model.score([IntentRequest([("agent", WORRIED[0])])])[0].cold


def test_only_the_latest_lines_are_heard(model):
    latest = [CONTENT[0]] * MAX_UTTERANCES
    assert chances(model, saying(*WORRIED * 500, *latest)) == chances(model, saying(*latest))


def test_a_turn_encodes_only_its_new_line_and_scores_as_if_afresh(model, tmp_path):
    model.save(tmp_path)
    live, encoded = HConvoNet.load(tmp_path), []
    live.network.utterance_level.register_forward_hook(lambda layer, inputs, output: encoded.append(len(output)))
    lines = [CONTENT[0], WORRIED[1], CONTENT[2]]
    by_turn = [chances(live, saying(*lines[:turn]))[0] for turn in (1, 2, 3)]
    assert encoded == [1, 1, 1]
    assert by_turn[-1] == pytest.approx(chances(HConvoNet.load(tmp_path), saying(*lines))[0], abs=1e-6)


def test_probabilities_keep_a_low_rate_when_the_words_say_nothing():
    data = toy.data(200)
    model = HConvoNet.fit(
        replace(data, outcomes=data.outcomes.with_columns(label=pl.int_range(200) % 20 < 2)), toy.config()
    )
    assert np.mean(chances(model, *data.requests())) == pytest.approx(0.1, abs=0.04)


def test_words_start_from_the_vectors_given():
    def vectors(words):
        return np.array([[1, 0] if word in ("roof", "flood") else [0, 1] for word in words], np.float32)

    still = msgspec.structs.replace(toy.config().schedule, epochs=1, learning_rate=0.0)
    model = HConvoNet.fit(
        replace(toy.data(), word_vectors=vectors), msgspec.structs.replace(toy.config(), schedule=still)
    )
    roof, flood, lunch = (
        model.network.words.weight[model.listener.words.row(word), 0] for word in ("roof", "flood", "lunch")
    )
    assert roof == flood != lunch


def test_the_vocabulary_keeps_negations_and_no_one_persons_words():
    lines = [(customer, True, "I do not want it, 我不要") for customer in "abc"] + [("a", True, "ring 55501")] * 9
    vocabulary = Vocabulary.fit(lines, [])
    assert set(vocabulary.words) == {"i", "do", "not", "want", "我", "不要"}
    assert b"55501" not in msgspec.json.encode(vocabulary)


def test_too_few_buyers_are_refused():
    data = toy.data()
    with pytest.raises(NotEnoughDataError, match="needs 10 customers who talked and then took a policy, and has 3"):
        HConvoNet.fit(replace(data, outcomes=data.outcomes.with_columns(label=pl.int_range(80) < 3)))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["these vet bills are killing me", "add milk"], 1),
        (["我想了解保险"], 1),
        (["I was thinking of insurance", "I don't want insurance"], 0),
        (["我不要保险"], 0),
        (["do you sell 保鲜膜 to cover a dish"], 0),
    ],
)
def test_the_keyword_rule(lines, expected):
    assert rule.score([saying(*lines)])[0].probability == expected
