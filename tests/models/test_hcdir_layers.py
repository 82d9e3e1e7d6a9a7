"""HCDIR's layers against the paper's equations, and its graph against one drawn by hand."""

import math

import numpy as np
import polars as pl
import pytest
import torch
from scipy.sparse import csr_array
from torch.nn import functional as F
from torch.testing import assert_close

from tact.models.hcdir.config import HCDIRConfig
from tact.models.hcdir.graph import build_graph, dgl, properties_of, sample_neighbourhoods
from tact.models.hcdir.layers import NodeUpdate, RelationalAttention, SemanticAttention
from tact.models.hcdir.network import Network, latest
from tact.models.hcdir.overlap import Overlap
from tact.models.hcdir.schema import ABSENT, META_PATHS, RELATIONS
from tact.models.hcdir.tahin import Tahin
from tact.models.hcdir.texts import max_pool
from tact.models.ids import IdMap
from tests.models.gru_equations import gru_states

CONFIG = HCDIRConfig(width=4, heads=2)


def fill(module, **values):
    """Zeros every weight but those named, with _ for the dots."""
    for name, weight in module.named_parameters():
        weight.data = torch.tensor(values.pop(name.replace(".", "_"), 0.0)).expand_as(weight).clone()
    assert not values
    return module


@pytest.fixture(scope="module")
def graph():
    """Customers 0 and 1 share an agent and hold insurance 0 and 1, which share a term. Customer 2 holds 1 and 2."""
    taken = np.array([[1, 0, 0], [0, 1, 0], [0, 1, 1], [1, 1, 1]], bool)
    held_out = np.array([False, False, False, True])
    overlap = Overlap(IdMap("xyz"), IdMap([]), taken, [], ["ann", "ann", None, "bob"], [], held_out)
    insurance = pl.DataFrame({"insurance_id": list("xyz"), "text": "", "term": ["year", "year", "trip"]})
    return sample_neighbourhoods(build_graph(overlap, insurance, CONFIG), fan_out=64, seed=0)


def test_neighbours_and_meta_paths_by_hand(graph):
    ends = {path: [set(row) - {ABSENT} for row in table.tolist()] for path, table in graph.tables.items()}
    assert graph.sizes == {"U": 3, "A": 1, "I": 3, "P": 2}
    assert ends == {
        "UI": [{0}, {1}, {1, 2}],
        "IU": [{0}, {1, 2}, {2}],
        "UA": [{0}, {0}, set()],
        "AU": [{0, 1}],
        "IP": [{1}, {1}, {0}],
        "PI": [{2}, {0, 1}],
        "UIU": [{0}, {1, 2}, {1, 2}],
        "UAU": [{0, 1}, {0, 1}, set()],
        "UIPIU": [{0, 1, 2}] * 3,
        "IUI": [{0}, {1, 2}, {1, 2}],
        "IPI": [{0, 1}, {0, 1}, {2}],
        "IUAUI": [{0, 1}, {0, 1}, set()],
        "AUA": [{0}],
        "AUIUA": [{0}],
        "PIP": [{0}, {1}],
        "PIUIP": [{0, 1}, {0, 1}],
    }


def test_properties_are_split_and_numbers_banded():
    columns = {"insurance_id": list("abcd"), "text": "", "premium": [5, 20, 30, 90], "area": ["n|s", "n", None, None]}
    assert properties_of(pl.DataFrame(columns)) == [
        *[("a", "area=n"), ("a", "area=s"), ("a", "premium=low"), ("b", "area=n"), ("b", "premium=low")],
        *[("c", "premium=middle"), ("d", "premium=high")],
    ]


def test_relational_attention_by_hand():
    layer = fill(
        RelationalAttention(["UI", "UA"], width=1),
        projections_UI_weight=2.0,
        scorers_UI_0_weight=[[-1.0, 1.0]],
        scorers_UI_2_weight=1.0,
    )
    policies = torch.tensor([[[1.0], [9.0]]] * 2), torch.tensor([[True, False], [False, False]])
    agents = torch.tensor([[[3.0]]] * 2), torch.tensor([[True], [False]])
    output = layer(torch.tensor([[0.5], [0.5]]), {"UI": policies, "UA": agents})
    policy, agent = math.exp(math.tanh(2 * 1 - 0.5)), math.exp(0)
    assert_close(output, torch.tensor([[(policy * 1 + agent * 3) / (policy + agent)], [0.0]]))


def test_node_attention_is_dgls_over_the_sampled_meta_path(graph):
    torch.manual_seed(0)
    tahin, seen = Tahin(graph, CONFIG), []
    layer, table = tahin.node_level["UIU"], graph.tables["UIU"]
    tahin.semantic["U"].register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0][0]))
    tahin.embed("U", torch.arange(3))
    oracle = dgl.nn.GATConv(4, 2, num_heads=2)
    oracle.fc.weight.data = layer.projection.transpose(1, 2).flatten(0, 1)
    oracle.attn_l.data, oracle.attn_r.data = layer.neighbour_attention[None], layer.node_attention[None]
    edges = dgl.graph((table.flatten(), torch.arange(3).repeat_interleave(table.shape[1])))
    assert_close(seen[0], F.elu(oracle(edges, tahin.initial["U"]).flatten(1)))


def test_semantic_attention_by_hand():
    layer = fill(SemanticAttention(1), projection_weight=1.0, query_weight=2.0)
    first, second = torch.tensor([[1.0], [3.0]]), torch.tensor([[0.0], [-1.0]])
    weights = [math.exp(2 * (math.tanh(1) + math.tanh(3)) / 2), math.exp(2 * (0 + math.tanh(-1)) / 2)]
    assert_close(layer([first, second]), (weights[0] * first + weights[1] * second) / sum(weights))


def test_node_update_by_hand():
    layer = fill(NodeUpdate(1), inner_weight=[[1.0, 2.0]], inner_bias=1.0, outer_weight=[[3.0, 1.0]], outer_bias=-2.0)
    output = layer(torch.tensor([[1.0], [-9.0]]), torch.tensor([[2.0], [2.0]]), torch.tensor([[3.0], [3.0]]))
    assert output.tolist() == [[3 * 1 + (2 + 2 * 3 + 1) - 2], [0]]


def test_every_relation_and_meta_path_reaches_the_loss(graph):
    torch.manual_seed(0)
    tahin = Tahin(graph, HCDIRConfig())
    tahin(torch.arange(3)).square().sum().backward()
    assert all(tahin.node_level[path].projection.grad.any() for path in META_PATHS)
    assert all(tahin.relational.projections[name].weight.grad.any() for name in RELATIONS)


def test_a_product_is_the_maximum_of_its_words():
    has, words = csr_array([[1, 1, 0], [0, 0, 0], [0, 0, 1]]), np.array([[1, -5], [-2, -3], [-7, 7]], np.float32)
    assert max_pool(has, words).tolist() == [[1, -3], [0, 0], [-7, 7]]


def test_a_shopper_is_the_grus_last_state_over_their_latest_known_products():
    torch.manual_seed(0)
    network = Network(products=5, insurance=2, config=CONFIG)
    network.products.normal_()
    shoppers = network.shoppers(latest([np.array([1, 2, 0, 3, 4]), np.array([2]), np.array([0])], length=3))
    assert_close(shoppers[0], gru_states(network.gru, network.products[[2, 3, 4]])[-1])
    assert_close(shoppers[1], gru_states(network.gru, network.products[[2]])[-1])
    assert not shoppers[2].any()
