from datetime import timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tact.assistant.registry.cards import Comparison, Estimate, Verdict
from tact.assistant.training.exams import RankingExam, Rival, YesNoExam, precision_by_share
from tact.assistant.training.holdout import before, find_boundary, held_out
from tact.models.hconvonet.messages import IntentResult
from tact.models.item_item.messages import RelatedResult
from tests.support.planted import END


def yes_no(truth, customers=None, **options):
    cases = pl.DataFrame({"customer_id": customers or [str(n) for n in range(len(truth))], "truth": truth})
    return YesNoExam(cases, [], "cases", **options)


def said(scores):
    return [IntentResult(float(score)) for score in scores]


def noisy(truth, noise, seed):
    return said(np.array(truth) + np.random.default_rng(seed).normal(0, noise, len(truth)))


def test_a_model_fails_only_against_a_sharper_rival():
    truth = [True, False] * 200
    rivals = [Rival("sharp", noisy(truth, 0.3, 1)), Rival("equal", noisy(truth, 1, 3)), Rival("blunt", said([0] * 400))]
    verdict = yes_no(truth).verdict(noisy(truth, 1, 0), rivals)
    assert [one.outcome for one in verdict.comparisons] == ["worse than", "within noise of", "better than"]
    assert verdict.beaten_by == ["sharp"]


@pytest.mark.parametrize(("lead", "passes"), [(0, True), (-0.009, True), (-0.011, False)])
def test_a_shortfall_counts_from_one_standard_error(lead, passes):
    estimate = Estimate(lead, lead - 0.0196, lead + 0.0196)
    verdict = Verdict("AUC", estimate, 1, "cases", [Comparison("rule", 0.5, estimate)], [])
    assert verdict.beaten_by == ([] if passes else ["rule"])


def test_a_rival_gains_nothing_from_cases_that_it_learnt_from():
    truth, unseen = [True, False] * 200, np.arange(400) >= 300
    own = noisy(truth, 1, 0)
    learnt_by_heart = said(truth[:300]) + own[300:]
    assert yes_no(truth).verdict(own, [Rival("old", learnt_by_heart)]).beaten_by == ["old"]
    assert yes_no(truth).verdict(own, [Rival("old", learnt_by_heart, unseen)]).comparisons[0].lead.value == 0


def test_repeating_each_customers_case_does_not_narrow_the_interval():
    truth, customers = [True, False] * 30, [str(n) for n in range(60)]
    once = yes_no(truth, customers).verdict(noisy(truth, 1, 0), []).estimate
    often = yes_no(truth * 10, customers * 10).verdict(noisy(truth, 1, 0) * 10, []).estimate
    assert (often.low, often.high) == pytest.approx((once.low, once.high))


def test_a_model_that_knows_nothing_does_not_pitch_insurance_to_everyone():
    truth = [True] + [False] * 9
    assert yes_no(truth, lift=True).threshold(said([0.1] * 10)) > 0.1
    assert yes_no(truth, lift=True).threshold(said(truth)) == 0.5


def test_tied_scores_share_their_hits():
    points = dict(precision_by_share(np.array([True, True, False, False]), np.array([1.0, 0, 0, 0])))
    assert points[0.1] == pytest.approx(1)
    assert points[0.5] == pytest.approx((1 + 1 / 3) / 2)
    assert points[1.0] == pytest.approx(0.5)


def test_recall_by_rank():
    cases = pl.DataFrame({"customer_id": ["a", "b"], "truth": [["x"], ["x", "y"]]})
    answers = [RelatedResult([("y", 2), ("x", 1)])] * 2
    verdict = RankingExam(cases, [], "customers", depth=2).verdict(answers, [])
    assert verdict.charts[0].series == {"new model": [(1, 0.25), (2, 1)]}


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 3)), min_size=1, max_size=60))
def test_held_out_rows_come_last_and_no_customer_straddles_a_tie(rows):
    frame = pl.DataFrame([(str(who), END + timedelta(day)) for who, day in rows], ["customer_id", "time"], orient="row")
    boundary = find_boundary(frame)
    early, late = before(frame, boundary), frame.filter(held_out(frame, boundary))
    assert late.height > 0
    assert early.height + late.height == frame.height
    assert early.is_empty() or early["time"].max() <= late["time"].min()
    assert early.join(late, ["customer_id", "time"]).is_empty()
