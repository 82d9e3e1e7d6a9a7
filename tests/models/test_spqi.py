"""SPQI as a whole, on a shop whose habits are planted."""

from dataclasses import replace
from datetime import timedelta

import msgspec
import numpy as np
import polars as pl
import pytest
import torch
from polars import col

from tact.models.calibration import Calibration
from tact.models.errors import ModelError, NotEnoughDataError
from tact.models.fitting import seeded
from tact.models.history import DAY, History
from tact.models.spqi import rule
from tact.models.spqi.config import SPQIConfig
from tact.models.spqi.curriculum import Curriculum
from tact.models.spqi.data import Shopping
from tact.models.spqi.events import sample_questions
from tact.models.spqi.examples import Examples
from tact.models.spqi.graph import earlier_questions
from tact.models.spqi.messages import QuestionRequest
from tact.models.spqi.model import SPQI
from tact.models.spqi.pretraining import learn_assortment
from tact.models.spqi.training import Lesson
from tests.models import spqi_toy as toy
from tests.models.spqi_toy import END, START, frame, weekly

CPU = torch.device("cpu")
CUT_OFF = START + timedelta(100)


@pytest.fixture(scope="module")
def shopping():
    return toy.data()


@pytest.fixture(scope="module")
def curriculum(shopping):
    with seeded(0):
        return Curriculum.prepare(shopping, toy.config(), 0, CPU)


@pytest.fixture(scope="module")
def model(curriculum):
    return SPQI.learn(curriculum, toy.config(), device="cpu")


def probabilities(model, requests):
    return np.array([result.probability for result in model.score(list(requests))])


def examples(shopping, model, asked):
    return Examples.build(shopping, model.assortment, asked.with_columns(label=False, held_out=False))


def test_regular_buyers_are_told_from_the_rest(model):
    regular, other, _ = probabilities(model, toy.requests())
    assert regular > 0.8 > 0.1 > other
    assert not model.uses_text


@pytest.mark.parametrize(("product", "category"), [("rye-loaf", None), ("new-loaf", "Bread")])
def test_an_unsold_or_new_product_is_judged_by_its_category(model, product, category):
    requests = [QuestionRequest(product, END, history, category) for history in (weekly("white-loaf"), weekly())]
    regular, other = probabilities(model, requests)
    assert regular > 0.8 > 0.2 > other


def test_a_guest_gets_the_categorys_base_rate(model):
    assert model.score([toy.empty_request()])[0].probability == pytest.approx(0.5, abs=0.1)


def test_the_mean_probability_is_the_natural_rate(model, shopping):
    events = shopping.labelled(sample_questions(shopping, 1000, CUT_OFF, CUT_OFF + timedelta(30), seed=5))
    assert probabilities(model, shopping.requests(events)).mean() == pytest.approx(events["label"].mean(), abs=0.04)


def test_a_late_export_does_not_make_regulars_look_lapsed(model, shopping):
    soon, late = probabilities(model, shopping.requests(frame([("c1", "white-loaf", day) for day in (168, 900)])))
    assert soon == pytest.approx(late)
    assert late > 0.75


def test_a_label_is_a_purchase_in_the_category_within_28_days():
    purchases = frame([("a", "rye-loaf", 40), ("b", "unlisted", 40), ("z", "figs", 69)])
    asked = [("a", "white-loaf", day) for day in (12, 13, 40, 41, 42)] + [("a", "figs", 40), ("b", "white-loaf", 40)]
    asked += [("b", "unlisted", 30), ("b", "also-unlisted", 30)]
    labels = Shopping(purchases, toy.PRODUCTS).labelled(frame(asked))["label"]
    assert labels.to_list() == [False, True, True, False, False, False, True, False]  # day 42 is not yet covered


def test_events_ask_about_what_was_selling_for_those_who_were_buying():
    purchases = frame([("gone", "old", 0), ("here", "now", 90), ("future", "later", 100)])
    events = sample_questions(Shopping(purchases, toy.PRODUCTS), 50, CUT_OFF, CUT_OFF)
    assert events.unique().rows() == [("here", "now", CUT_OFF)]


def test_events_after_a_cut_off_change_no_earlier_feature_edge_or_score(model, shopping):
    before = replace(shopping, purchases=shopping.purchases.filter(col("time") < CUT_OFF))
    early = sample_questions(before, 200, CUT_OFF - timedelta(9), CUT_OFF)
    assert early.equals(sample_questions(shopping, 200, CUT_OFF - timedelta(9), CUT_OFF))
    later = sample_questions(shopping, 200, CUT_OFF + timedelta(1), CUT_OFF + timedelta(9))
    old, new = examples(before, model, early), examples(shopping, model, pl.concat([early, later]))
    np.testing.assert_array_equal(old.numbers, new.numbers[:200])
    edges = [earlier_questions(part.tokens, part.as_of, 4)[:200] for part in (old, new)]
    np.testing.assert_array_equal(*edges)
    logits = [Lesson(model.network, model.config, model.assortment, part, None).logits()[:200] for part in (old, new)]
    torch.testing.assert_close(*logits)
    assert model.score(list(before.requests(early))) == model.score(list(shopping.requests(early)))


def test_the_assortment_learns_nothing_from_after_its_cut_off(shopping):
    def learn(purchases):
        with seeded(0):
            return learn_assortment(replace(shopping, purchases=purchases), CUT_OFF, CPU, lambda *_: None).arrays()

    np.testing.assert_equal(learn(shopping.purchases), learn(shopping.purchases.filter(col("time") < CUT_OFF)))


def test_a_request_ignores_lines_after_its_time(model):
    history = weekly()
    ahead = History([*history.product_ids, "white-loaf"], [*history.times, END + 1])
    honest, peeking = (model.score([QuestionRequest("white-loaf", END, lines)]) for lines in (history, ahead))
    assert honest == peeking


def test_a_question_from_the_past_has_no_neighbours_from_after_it(model):
    bread = np.array([model.assortment.locate("white-loaf", None)[0]] * 2)
    _, present = model.neighbours.of(bread, np.array([END, END - 160 * DAY]))
    assert present.sum(axis=1).tolist() == [model.config.neighbours, 0]


@pytest.mark.parametrize("graph_layers", [1, 2])
def test_a_live_request_scores_as_it_would_in_the_training_graph(curriculum, shopping, graph_layers):
    config = toy.config(graph_layers=graph_layers)
    model, asked = SPQI.learn(curriculum, config, device="cpu"), frame([("c0", "figs", 168), ("c1", "white-loaf", 168)])
    known, new = vars(curriculum.events), vars(examples(shopping, model, asked))
    joined = Examples(
        **{name: None if part is None else np.concatenate([known[name], part]) for name, part in new.items()}
    )
    logits = Lesson(model.network, config, model.assortment, joined, None).logits()[-2:]
    served = probabilities(replace(model, calibration=Calibration()), shopping.requests(asked))
    assert served == pytest.approx(logits.sigmoid().tolist(), abs=1e-5)


def test_purchases_given_twice_or_in_another_order_change_nothing(curriculum, shopping):
    twice = replace(shopping, purchases=pl.concat([shopping.purchases.reverse(), shopping.purchases]))
    with seeded(0):
        again = Curriculum.prepare(twice, toy.config(), 0, CPU)
    np.testing.assert_equal(vars(again.events), vars(curriculum.events))


def test_a_mistyped_year_does_not_end_the_records(curriculum, shopping):
    mistyped = replace(shopping, purchases=pl.concat([shopping.purchases, frame([("c0", "figs", 30_000)])]))
    events = Curriculum.prepare(mistyped, toy.config(), 0, CPU).events
    assert events.as_of.max() == pytest.approx(curriculum.events.as_of.max(), abs=2 * DAY)


def test_real_questions_teach_the_text_expert_once_there_are_enough(shopping, tmp_path):
    asked = sample_questions(shopping, 600, START + timedelta(50), START + timedelta(130))
    tells = shopping.labelled(asked)["label"].to_numpy()
    vectors = np.array([tells, ~tells], dtype=np.float32).T
    data = replace(shopping, questions=asked.with_columns(vector=vectors))
    schedule = msgspec.structs.replace(toy.config().on_events, batch_size=64)
    assert not SPQI.fit(data, toy.config(min_questions=601)).uses_text
    SPQI.fit(data, toy.config(min_questions=600, on_questions=schedule)).save(tmp_path)
    model = SPQI.load(tmp_path)
    keen, silent, idle = probabilities(
        model,
        [
            QuestionRequest("figs", END, weekly(), vector=vector)
            for vector in (np.float32([1, 0]).tobytes(), None, np.float32([0, 1]).tobytes())
        ],
    )
    assert keen > 0.8 > 0.2 > idle
    assert keen > silent > idle
    with pytest.raises(ModelError, match="2 float32"):
        model.score([QuestionRequest("figs", END, weekly(), vector=b"short")])


@pytest.mark.parametrize(
    "config",
    [
        toy.config(fusion="concat"),
        toy.config(graph_layers=0),
        toy.config(experts=("counts",)),
        msgspec.structs.replace(SPQIConfig.paper(), width=16, on_events=toy.config().on_events),
    ],
    ids=["concat", "no graph", "counts alone", "paper"],
)
def test_each_ablation_learns_the_habit(curriculum, config):
    regular, other, _ = probabilities(SPQI.learn(curriculum, config), toy.requests())
    assert regular > other + 0.3


def test_records_too_short_for_a_label_say_how_long_they_must_be():
    with pytest.raises(NotEnoughDataError, match="needs 56 days of purchases, and has 34"):
        SPQI.fit(toy.data(weeks=5))


def test_the_rule_looks_at_the_category_for_28_days():
    histories = [History([product], [END - days * DAY]) for product, days in [("rye", 28), ("rye", 29), ("figs", 1)]]
    requests = [QuestionRequest("white", END, history) for history in [*histories, History()]]
    results = rule.score(requests, {"rye": "Bread", "white": "Bread"}.get)
    assert [(result.probability, result.cold) for result in results] == [(1, False), (0, False), (0, False), (0, True)]
