import numpy as np
import polars as pl
import pytest
from statsmodels.regression.linear_model import OLS

from benchmarks.peeking import read_daily
from tact.assistant.errors import TactError
from tact.assistant.experiments.planner import plan
from tact.assistant.experiments.statistics import difference, sample_ratio_p
from tact.assistant.experiments.what_if import estimate


def test_reading_equal_arms_daily_seldom_names_a_winner():
    shares = read_daily(1000, days=10, daily=150, base=0.1, effect=0)
    assert shares.verdict <= 0.05 < 0.15 < shares.missed_at_fixed_horizon


def test_intervals_cover_a_known_effect_on_every_day():
    shares = read_daily(200, days=10, daily=150, base=0.1, effect=0.08)
    assert shares.missed <= 0.05 < 0.8 < shares.verdict


def test_it_is_statsmodels_robust_regression():
    random = np.random.default_rng(0)
    treated, before, phase = random.random(5000) < 0.3, random.normal(size=5000), np.arange(5000) // 3000
    outcome = (random.normal(size=5000) < before + 0.2 * treated + phase).astype(float)
    found = difference(outcome, treated, phase, [before])
    fitted = OLS(outcome, np.column_stack([treated, before, phase, 1 - phase])).fit(cov_type="HC1")
    assert found.estimate == pytest.approx(fitted.params[0])
    assert found.standard_error == pytest.approx(fitted.bse[0], rel=0.005)


def test_the_time_before_narrows_the_interval():
    random = np.random.default_rng(0)
    treated, before, phase = random.random(4000) < 0.5, random.normal(size=4000), np.zeros(4000, dtype=int)
    outcome = 0.8 * before + 0.6 * random.normal(size=4000) + 0.1 * treated
    plain, adjusted = difference(outcome, treated, phase), difference(outcome, treated, phase, [before])
    assert adjusted.standard_error / plain.standard_error == pytest.approx(0.6, abs=0.03)
    assert adjusted.interval()[0] > 0


def test_a_change_of_weights_in_a_busy_season_invents_no_effect():
    random, phase = np.random.default_rng(0), np.arange(10_000) // 5000
    treated = random.random(10_000) < np.where(phase, 0.9, 0.1)
    outcome = (random.random(10_000) < np.where(phase, 0.5, 0.1)).astype(float)
    low, high = difference(outcome, treated, phase).interval()
    assert low < 0 < high < 0.1 < outcome[treated].mean() - outcome[~treated].mean()
    assert sample_ratio_p(np.array([[4500, 500], [500, 2000]]), np.array([[0.9, 0.1], [0.2, 0.8]])) == 1


def test_an_outcome_never_seen_leaves_room_for_doubt():
    low, high = difference(np.zeros(200), np.arange(200) < 100, np.zeros(200, dtype=int)).interval()
    assert low < -0.03 < 0.03 < high


def test_the_planner_gives_the_textbook_size_and_what_daily_reading_adds():
    *_, once, daily, _ = plan(0.10, 0.12)
    assert once == pytest.approx(3840, abs=5)
    random, treated = np.random.default_rng(0), np.arange(2 * daily) < daily
    outcomes = ((random.random(2 * daily) < 0.10 + 0.02 * treated).astype(float) for _ in range(300))
    shown = [difference(each, treated, np.zeros(2 * daily, dtype=int)).interval()[0] > 0 for each in outcomes]
    assert np.mean(shown) == pytest.approx(0.8, abs=0.06)


@pytest.mark.parametrize("shares", [(0.1, 0.1), (10, 12), (0, 0.1), (float("nan"), 0.1)])
def test_the_planner_refuses_what_it_cannot_plan(shares):
    with pytest.raises(TactError):
        plan(*shares)


def logged(probability):
    """A prompt raises the chance of an add from 0.3 to 0.8 times the score."""
    random = np.random.default_rng(0)
    score = random.random(20_000)
    chance = probability(score)
    shown = random.random(20_000) < chance
    added = random.random(20_000) < score * np.where(shown, 0.8, 0.3)
    columns = {"score": score, "probability": chance, "shown": shown, "added": added}
    return pl.DataFrame(columns).with_columns(customer_id=pl.int_range(20_000), source=pl.lit("spqi-1"))


@pytest.mark.parametrize("threshold", [0.2, 0.8])
def test_a_random_arm_shows_what_another_threshold_would_do(threshold):
    found = estimate(logged(lambda score: 0.1 + 0.8 * score), 0.5, threshold)
    assert found.prompts == pytest.approx(1000 * (0.5 - threshold), abs=10)
    assert found.adds.low < 1000 * 0.5 * (0.5**2 - threshold**2) / 2 < found.adds.high < found.adds.low + 25


def test_a_holdout_speaks_of_higher_thresholds_only():
    log = logged(lambda score: 0.98 * (score >= 0.5))
    assert estimate(log, 0.5, 0.8).adds.high < 0
    assert "cannot support" in " ".join(estimate(log, 0.5, 0.2).describe())
