import subprocess
import sys

import dgl
import numpy as np
import polars as pl
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, roc_auc_score

from tact.models import metrics
from tact.models.attention import GraphAttention
from tact.models.calibration import Calibration, sigmoid
from tact.models.errors import ModelError, ModelFileError
from tact.models.fitting import fit_network, seeded
from tact.models.history import DAY, History, Ledger
from tact.models.ids import UNKNOWN, IdMap
from tact.models.schedule import Schedule
from tact.models.splits import sample_customers, split_by_customer, split_by_time
from tact.models.storage import ARRAYS, read_model, write_model
from tests.models.spqi_toy import START, frame

SCORED = st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=2).filter(lambda rows: len(dict(rows)) == 2)
LINES = st.lists(st.tuples(st.sampled_from("abcde"), st.sampled_from("xyz"), st.integers(0, 9)), min_size=1)


def test_attention_and_its_gradients_match_dgl():
    count, width, head_width, heads = 7, 5, 3, 2
    with seeded(0):
        ours, theirs = GraphAttention(width, head_width, heads), dgl.nn.GATConv(width, head_width, heads)
        nodes = torch.randn(count, width, requires_grad=True)
        neighbours, present = torch.randint(count, (count, 4)), torch.rand(count, 4) < 0.7
        torch.nn.init.normal_(ours.bias)
    present[0] = False
    theirs.set_allow_zero_in_degree(True)
    theirs.load_state_dict(
        {
            "fc.weight": ours.projection.transpose(1, 2).flatten(0, 1),
            "attn_l": ours.neighbour_attention[None],
            "attn_r": ours.node_attention[None],
            "bias": ours.bias.flatten(),
        }
    )
    graph = dgl.graph((neighbours[present], present.nonzero()[:, 0]), num_nodes=count)
    outputs = ours(nodes, nodes[neighbours], present), theirs(graph, nodes).flatten(1)
    torch.testing.assert_close(*outputs)
    torch.testing.assert_close(*(torch.autograd.grad(output.square().sum(), nodes) for output in outputs))


def test_an_id_map_gives_strangers_the_unknown_row():
    ids = IdMap(["7", "007", None, "7"])
    asked = ["7", "x", None, "007"]
    assert ids.rows(asked).tolist() == ids.column(pl.Series(asked)).tolist() == [2, UNKNOWN, UNKNOWN, 1]
    assert (ids.id(1), ids.size) == ("007", 3)
    with pytest.raises(IndexError):
        ids.id(UNKNOWN)


def test_training_stops_early_and_keeps_the_best_weights():
    network, losses, weights = torch.nn.Linear(1, 1), iter([3, 1, 2, 2, 0]), []

    def validation_loss():
        weights.append(network.bias.item())
        return next(losses)

    schedule = Schedule(epochs=5, patience=2)
    fit_network(network, 4, lambda rows: network.bias.sum(), validation_loss, schedule, stage="toy")
    assert len(weights) == 4
    assert network.bias.item() == weights[1] != weights[-1]


def test_training_that_diverges_says_so():
    network = torch.nn.Linear(1, 1)
    with pytest.raises(ModelError, match="toy: the loss"):
        fit_network(network, 4, lambda rows: network.bias.sum() / 0, None, Schedule(), stage="toy")


def test_calibration_recovers_the_line_behind_the_labels():
    random = np.random.default_rng(0)
    logits = random.normal(0, 2, 20_000)
    fitted = Calibration.fit(logits, random.random(logits.size) < sigmoid(0.5 * logits - 1.2))
    assert (fitted.slope, fitted.intercept) == pytest.approx((0.5, -1.2), abs=0.05)


@pytest.mark.parametrize("labels", [[0, 0, 1, 1], [1, 1, 0, 0], [0, 0, 0, 0]])
def test_calibration_keeps_the_order_and_is_never_sure(labels):
    probabilities = Calibration.fit([-2, -1, 1, 2], labels)([-2, -1, 1, 2])
    assert (np.diff([0.05, *probabilities, 0.95]) > 0).all()


@given(SCORED)
def test_auc_and_the_best_threshold_agree_with_a_search(rows):
    labels, scores = np.array(rows).T
    assert metrics.auc(labels, scores) == pytest.approx(roc_auc_score(labels, scores))
    chosen = scores >= metrics.best_f1_threshold(labels, scores)
    assert metrics.f1(labels, chosen) == pytest.approx(f1_score(labels, chosen))
    assert metrics.f1(labels, chosen) == pytest.approx(max(metrics.f1(labels, scores >= level) for level in scores))


def test_ranking_measures_by_hand():
    assert metrics.recall_at(["a", "b", "c"], {"a", "c"}, 2) == 0.5
    assert metrics.ndcg(["a", "b", "c"], {"a", "c"}) == pytest.approx((1 + 1 / 2) / (1 + 1 / np.log2(3)))


def test_a_bootstrap_interval_is_near_the_normal_one():
    values = np.tile([-1, 1], 200)
    interval = metrics.bootstrap_interval(lambda rows: values[rows].mean(), len(values), resamples=1000)
    assert interval == pytest.approx((-1.96 / 20, 1.96 / 20), abs=0.015)


@given(LINES, st.floats(0.1, 0.9))
def test_held_out_rows_come_last_and_ties_keep_customers_whole(lines, share):
    early, late = split_by_time(frame(lines), share)
    assert early.height + late.height == len(lines)
    assert early.is_empty() or early["time"].max() <= late["time"].min()
    assert early.join(late, ["customer_id", "time"]).is_empty()


def test_splits_hold_out_their_share():
    tied, daily = frame([(f"c{n}", "x", 0) for n in range(50)]), frame([("a", "x", day) for day in range(50)])
    assert [part.height for part in split_by_time(tied, 0.2)] == [40, 10]
    assert [part.height for part in split_by_time(daily, 0.2)] == [40, 10]
    assert [part["customer_id"].n_unique() for part in split_by_customer(pl.concat([tied, tied]), 0.2)] == [40, 10]


@given(LINES, st.integers(0, 9), st.integers(0, 9), st.integers(1, 4))
def test_a_window_holds_the_last_distinct_lines_up_to_its_end(lines, day, days, most):
    start = int(START.timestamp()) * 1_000_000
    as_of, ledger = start + day * DAY, Ledger(frame(lines))
    theirs = sorted({(start + when * DAY, product) for customer, product, when in lines if customer == "a"})
    window = ledger.history(ledger.window("a", as_of, days, most))
    assert [*zip(window.times, window.product_ids, strict=True)] == [
        line for line in theirs if as_of - days * DAY <= line[0] <= as_of
    ][-most:]
    assert History([line[1] for line in theirs], [line[0] for line in theirs]).window(as_of, days, most) == window


def test_arrays_from_another_version_are_refused(tmp_path):
    for version in 1, 2:
        write_model(tmp_path / str(version), "toy", version, {"weights": np.zeros(version)})
    (tmp_path / "1" / ARRAYS).replace(tmp_path / "2" / ARRAYS)
    with pytest.raises(ModelFileError, match="not the file that was saved"):
        read_model(tmp_path / "2", "toy", int)


def test_a_missing_array_is_named(tmp_path):
    write_model(tmp_path, "toy", 1, {})
    with pytest.raises(ModelFileError, match="no array weights"):
        read_model(tmp_path, "toy", int)[1]["weights"]


def test_scoring_needs_no_library_that_only_training_uses():
    modules = ", ".join(f"tact.models.{name}.model" for name in ("spqi", "hconvonet", "hcdir", "item_item"))
    code = f"import sys, {modules}; print({{'polars', 'sklearn', 'dgl'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_sample_keeps_whole_customers():
    sample = sample_customers(frame([(f"c{n}", "x", day) for n in range(400) for day in range(5)]), 500)
    assert 400 < sample.height < 600
    assert set(sample["customer_id"].value_counts()["count"]) == {5}
    assert sample_customers(sample, 100).height == 100
