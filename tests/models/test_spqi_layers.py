"""SPQI's layers and features, on inputs small enough to check by hand."""

from math import exp, log

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tact.models.history import DAY
from tact.models.ids import IdMap
from tact.models.spqi import features
from tact.models.spqi.assortment import Assortment
from tact.models.spqi.config import SPQIConfig
from tact.models.spqi.graph import NO_EDGE, earlier_questions, latest_questions
from tact.models.spqi.network import TEXT_SCALE, GraphLayer, MixtureOfExperts, Network, Questions
from tact.models.spqi.pretraining import SkipGram

# Products 1 and 2 are in category 1, and product 3 is in category 2. Both categories have one parent.
SHOP = Assortment(
    products=IdMap("abc"),
    categories=IdMap("xy"),
    category_of=np.array([0, 1, 1, 2]),
    token_of=np.array([0, 1, 1, 2]),
    parent_of=np.array([0, 1, 1]),
    shares=np.array([0.2, 0.3, 0.5], dtype=np.float32),
    vectors=np.array([[0, 0], [2, 0], [3, 4]], dtype=np.float32),
    taste_row=np.array([0, 1, 2]),
    tastes=np.array([[0, 0, 0], [0, 0, 0.5], [0, 0.5, 0]], dtype=np.float32),
    taste_shares=np.array([0.2, 0.3, 0.5], dtype=np.float32),
)


def fill(module, **values):
    with torch.no_grad():
        for name, parameter in module.named_parameters():
            parameter.copy_(torch.tensor(values.get(name.replace(".", "_"), 0.0)))
    return module


def test_the_mixture_weighs_the_experts_anew_in_each_dimension():
    # The inner layer reads the first dimension, 1 or 2. The outer turns it into scores of (log 3) x it, and 0.
    mixture = fill(MixtureOfExperts(2, 1), inner_weight=[[1.0, 0.0]], outer_weight=[[log(3)], [0.0]])
    mixed = mixture(torch.tensor([[[1.0, 10.0], [2.0, 20.0]]]))
    assert mixed[0].tolist() == pytest.approx([1 * 1 / 4 + 2 * 3 / 4, 10 / 2 + 20 / 2])


def test_the_mixture_survives_scores_that_sum_to_zero():
    mixture = fill(MixtureOfExperts(1, 1), inner_weight=1.0, outer_weight=1.0)
    assert mixture(torch.tensor([[[1.0], [-1.0]]])).item() == pytest.approx(np.tanh(1))


def test_a_question_attends_to_itself_and_the_neighbours_that_are_present():
    layer = fill(
        GraphLayer(1, 1), attention_projection=2.0, attention_node_attention=0.5, attention_neighbour_attention=1.0
    )
    out = layer(torch.tensor([[1.0]]), torch.tensor([[[-3.0], [99.0]]]), torch.tensor([[True, False]]))
    own, theirs = exp(0.5 * 2 + 2), exp(0.2 * (0.5 * 2 - 6))
    assert out.item() == pytest.approx(1 + (own * 2 + theirs * -6) / (own + theirs))


def test_the_papers_network_from_experts_to_logit():
    config = SPQIConfig(experts=("text", "product", "behaviour"), width=1, heads=1, dense_layers=0)
    network = fill(
        Network(config, (2, 3), text_width=2),
        experts_text=[[1.0], [2.0]],
        experts_products=[[0.0], [3.0]],
        experts_categories=[[0.0], [4.0], [5.0]],
        experts_behaviour_weight=1.0,
        graph_0_attention_projection=1.0,
        theta_weight=0.5,
    )
    numbers = torch.full((1, features.BEHAVIOUR + features.COUNTS), 0.5)
    questions = Questions(torch.tensor([[1, 1, 2]]), numbers, text=torch.tensor([[1.0, 2.0]]) / TEXT_SCALE)
    assert network.experts(questions).flatten().tolist() == [5, 3, 4, 5, 3]
    logit, given = network(questions, torch.tensor([[[[2.0]]]]), torch.tensor([[True]]))
    assert given[0].item() == pytest.approx(4)  # an even mixture
    assert logit.item() == pytest.approx(0.5 * (4 + (4 + 2) / 2))


def test_the_skip_gram_loss():
    network = fill(SkipGram(1, 3), customers=0.1, tokens=[[0.4], [0.2], [-0.2]])  # dot products of 2, 1 and -1
    loss = network(torch.tensor([0]), torch.tensor([0]), torch.tensor([[1, 2]]))
    assert loss.item() == pytest.approx(log(1 + exp(-2)) + log(1 + exp(1)) + log(1 + exp(-1)))


def test_behaviour_features_read_the_last_28_days():
    times = np.array([71, 72, 100]) * DAY
    described = features.describe(SHOP, np.array([3, 1, 3]), times, 100 * DAY, np.array([1, 0]), np.array([1, 0]))
    # (2, 0) against (2, 0) and (3, 4): dot products 4 and 6, cosines 1 and 0.6.
    assert described[0, : features.BEHAVIOUR] == pytest.approx([5, 0.8, 6, 1, 10, 1.6])
    assert not described[1, : features.BEHAVIOUR].any()


def test_count_features():
    # Category 1 on the days aged 84, 28 and 0 (two lines); category 2 on the day aged 28.
    bought, ages = np.array([1, 1, 2, 1, 1]), np.array([84, 28, 28, 0, 0])
    row = np.exp(features.counts(SHOP, bought, ages, np.array([1]))[0])
    own, share, expected, last, singles, pace, _, last_trips, habits = np.split(
        row, np.cumsum([6, 6, 6, 3, 7, 6, 6, 3])
    )
    assert own[[1, 4, 5]] - 1 == pytest.approx([1 + 1 / 2 + 1 / 8, 1, 2])
    assert share[5] == pytest.approx((2 + 30 * 0.3) / (3 + 30))
    assert pace[4:] == pytest.approx([(1 + 1) / 28, (3 + 1) / 84])
    assert expected == pytest.approx(share[3] * pace, rel=1e-5)
    assert last - 1 == pytest.approx([0, 28, 84]) == last_trips - 1
    assert singles[:4] == pytest.approx([0.3, 85, 42, (3 + 0.3) / (3 + 1)])
    other, everything = 0.5 ** (28 / 365), 1 + 2 * 0.5 ** (28 / 365) + 0.5 ** (84 / 365)
    assert singles[-1] == pytest.approx(((other + 1) / (everything * 0.5 + 1)) ** 0.5)
    assert habits == pytest.approx([85, 3 / 7, 2 / 4, 5 / 4])


@given(st.lists(st.tuples(st.integers(0, 365), st.integers(0, 3)), min_size=1))
def test_any_history_has_finite_features_that_are_the_same_asked_alone(lines):
    days, products = np.array(sorted(lines)).T
    asked = np.arange(3)
    together = features.describe(SHOP, products, days * DAY, 365 * DAY, asked, asked)
    alone = [features.describe(SHOP, products, days * DAY, 365 * DAY, one, one)[0] for one in asked[:, None]]
    assert np.isfinite(together).all()
    np.testing.assert_allclose(together, alone, atol=1e-5)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 6)), min_size=1))
def test_neighbours_are_the_latest_strictly_earlier_questions_about_the_product(questions):
    def neighbours(token, time):
        earlier = [(when, row) for row, (about, when) in enumerate(questions) if about == token and when < time]
        return [*(row for _, row in sorted(earlier, reverse=True)), NO_EDGE, NO_EDGE][:2]

    tokens, times = np.array(questions).T
    assert earlier_questions(tokens, times, 2).tolist() == [neighbours(*question) for question in questions]
    assert latest_questions(tokens, times, 2, 4).tolist() == [neighbours(token, 99) for token in range(4)]
