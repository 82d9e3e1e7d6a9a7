"""HCDIR as a whole, on a shop whose insurance is obvious."""

import os
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

import msgspec
import polars as pl
import pytest
import torch
from polars import col

from tact.models.errors import NotEnoughDataError
from tact.models.hcdir.config import HCDIRConfig
from tact.models.hcdir.graph import build_graph
from tact.models.hcdir.messages import InsuranceRequest
from tact.models.hcdir.model import HCDIR
from tact.models.hcdir.overlap import Overlap
from tact.models.hcdir.rule import Popularity
from tact.models.schedule import Schedule
from tests.models import hcdir_toy as toy
from tests.models.hcdir_toy import GOES_WITH, START, buying


@pytest.fixture(scope="module")
def model():
    return HCDIR.fit(toy.data(), toy.config())


def best(model, *requests):
    return [result.ranking[0][0] for result in model.score(requests)]


def assert_finds_the_fitting_insurance(model):
    requests = [buying(marker, "milk", marker, "eggs", marker) for marker in GOES_WITH]
    assert best(model, *requests) == list(GOES_WITH.values())


def test_it_finds_the_fitting_insurance(model):
    assert_finds_the_fitting_insurance(model)


def test_it_needs_no_agents_profiles_properties_or_words():
    data = toy.data()
    wordless = data.products.with_columns(text=pl.lit(None, pl.String))
    bare = replace(data, customers=None, insurance=data.insurance.drop("term"), products=wordless)
    assert_finds_the_fitting_insurance(HCDIR.fit(bare, toy.config()))


@pytest.mark.parametrize(
    "changes", [{}, {"relational_attention": False}, {"meta_path_attention": False}, {"rank_through_mapping": True}]
)
def test_the_papers_network_alone_finds_it_too(changes):
    quick = Schedule(epochs=12, batch_size=36, learning_rate=0.02, patience=12)
    schedules = {"graph_schedule": quick, "source_schedule": toy.config().source_schedule, "mapping_schedule": quick}
    config = msgspec.structs.replace(HCDIRConfig.paper(), **schedules, **changes)
    assert_finds_the_fitting_insurance(HCDIR.fit(toy.data(), config))


def test_an_agent_counts_when_the_shopping_is_the_same():
    data = toy.data()
    sellers = data.policies.select("customer_id", agent_id=col("insurance_id").rank("dense").cast(str))
    same = data.purchases.with_columns(product_id=pl.lit("milk"))
    model = HCDIR.fit(replace(data, purchases=same, customers=sellers), toy.config())
    assert best(model, *(buying("milk", agent_id=agent) for agent in "123")) == toy.INSURANCE


def test_a_product_that_no_policyholder_bought_borrows_from_its_words():
    data = toy.data()
    new = pl.DataFrame({"product_id": ["new-1", "new-2"], "text": ["puppy kibble", "gloss paint"]})
    model = HCDIR.fit(replace(data, products=pl.concat([data.products, new])), toy.config())
    assert best(model, buying("new-1"), buying("new-2")) == ["pet", "home"]


def test_only_the_candidates_are_ranked_and_a_new_one_comes_last(model):
    (result,) = model.score([InsuranceRequest(["kibble"], ["brand-new", "travel"])])
    assert [id_ for id_, _ in result.ranking] == ["travel", "brand-new"]
    assert result.ranking[0][1] < 0.1
    assert model.score([InsuranceRequest(["kibble"], [])])[0].ranking == []


def test_later_events_and_renewals_change_no_edge_or_score():
    data = replace(toy.data(), until=START + timedelta(days=80))
    later = pl.lit(data.until)
    more = replace(
        data,
        purchases=pl.concat(
            [
                data.purchases,
                data.purchases.with_columns(product_id=pl.lit("paint"), time=later),
                data.policies.select("customer_id", product_id=pl.lit("paint"), time="starts"),
            ]
        ),
        policies=pl.concat(
            [data.policies, data.policies, data.policies.with_columns(insurance_id=pl.lit("pet"), starts=later)]
        ),
    )
    graphs = [build_graph(Overlap.of(each), each.insurance, toy.config()) for each in (data, more)]
    assert graphs[0].num_edges("UI") == 70 - 14  # the policies before the cut-off, less the held-out fifth
    for relation in graphs[0].etypes:
        assert torch.equal(*(torch.stack(graph.edges(etype=relation)) for graph in graphs))
    before, after = (HCDIR.fit(each, toy.config()).score(toy.requests()) for each in (data, more))
    assert before == after


def test_too_few_policyholders_are_refused():
    with pytest.raises(NotEnoughDataError, match="needs 20 customers who shopped and then took a policy, and has 9"):
        HCDIR.fit(toy.data(9))


def test_dgl_is_left_out_of_scoring_and_is_silent_in_training(model, tmp_path):
    model.save(tmp_path / "model")
    script = f"""
import pathlib, sys
from tact.models.hcdir.model import HCDIR, InsuranceRequest
HCDIR.load(pathlib.Path({str(tmp_path / "model")!r})).score([InsuranceRequest(["milk"], ["pet"])])
assert not {{"dgl", "polars", "scipy"}} & set(sys.modules)
import tact.models.hcdir.graph
"""
    environment = {name: value for name, value in os.environ.items() if name != "DGLBACKEND"} | {"HOME": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_the_popularity_rule_counts_holders():
    rule = Popularity.fit([("a", "home"), ("a", "home"), ("a", "home"), ("b", "pet"), ("c", "pet")])
    assert [id_ for id_, _ in rule.score([buying()])[0].ranking] == ["pet", "home", "travel"]


def test_many_customers_get_fewer_epochs():
    steps = {}
    config = msgspec.structs.replace(toy.config(), max_examples=100)
    HCDIR.fit(toy.data(), config, progress=lambda stage, done, total: steps.update({stage: total}))
    assert steps["insurance graph"] == steps["purchases"] == steps["mapping"] == 2 * 2  # epochs of 72, in batches of 36


def test_shopping_that_echoes_an_insurance_points_to_it():
    """No policyholder bought a surfboard, or anything with one of its words."""
    data = toy.data()
    surfboard = pl.DataFrame({"product_id": ["surfboard"], "text": ["beach surfboard"]})
    described = data.insurance.with_columns(text=pl.Series(["paint", "kibble", "sunscreen beach"]))
    model = HCDIR.fit(replace(data, products=pl.concat([data.products, surfboard]), insurance=described), toy.config())
    with_echo, without = (dict(result.ranking) for result in model.score([buying("surfboard"), buying()]))
    assert with_echo["travel"] > without["travel"] + 0.2
