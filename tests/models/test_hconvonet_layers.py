"""HConvoNet's layers against the paper's equations."""

import math
from itertools import combinations

import pytest
import torch
from torch.testing import assert_close

from tact.models.hconvonet.layers import DeepFM, SequenceEncoder, pool, self_attend
from tests.models.gru_equations import gru_states


def test_deepfm_by_hand():
    layer = DeepFM(features=3, fields=2, field_width=2, hidden=1, dropout=0.5).eval()
    layer.load_state_dict(
        {
            "weights": torch.tensor([9.0, 0.5, -1.0]),
            "vectors": torch.tensor([[9.0, 9.0], [1.0, 2.0], [3.0, -1.0]]),
            "first.weight": torch.tensor([[1.0, 1.0, 1.0, 1.0]]),
            "first.bias": torch.tensor([-1.0]),
            "second.weight": torch.tensor([[2.0]]),
            "second.bias": torch.tensor([1.0]),
        }
    )
    output = layer(torch.tensor([[1, 2], [0, 2]]), torch.tensor([[2.0, 1.0], [0.0, -1.0]]))
    # <w, x> = 1 - 1 and <V1, V2> x1 x2 = 2; the network sees [2, 4, 3, -1]. Then one field blank, and the ReLU shut.
    assert output.tolist() == [[0 + 2, 2 * (8 - 1) + 1], [1 + 0, 1]]


def test_the_factorization_machine_is_the_sum_over_pairs():
    torch.manual_seed(0)
    layer, values = DeepFM(5, 5, 3, 2, 0.0), torch.randn(5)
    pairs = sum(layer.vectors[i] @ layer.vectors[j] * values[i] * values[j] for i, j in combinations(range(5), 2))
    assert_close(layer(torch.arange(5)[None], values[None])[0, 0], pairs)


def test_self_attention_by_hand():
    states = torch.tensor([[[2.0, 0, 0, 0], [0, 2.0, 0, 0], [7.0, 7, 7, 7]]])
    attended = self_attend(states, torch.tensor([[True, True, False]]))
    own = math.exp(4 / math.sqrt(4)) / (math.exp(4 / math.sqrt(4)) + 1)
    assert_close(attended[0, :2], 2 * torch.tensor([[own, 1 - own, 0, 0], [1 - own, own, 0, 0]]))


@pytest.mark.parametrize(("pooling", "expected"), [("max", [3.0, -2.0]), ("mean", [2.0, -3.0])])
def test_pooling_leaves_out_padding(pooling, expected):
    states = torch.tensor([[[1.0, -2.0], [3.0, -4.0], [9.0, 9.0]]])
    assert pool(states, torch.tensor([[True, True, False]]), pooling).tolist() == [expected]
    assert pool(states[:, :2], None, pooling).tolist() == [expected]


@pytest.mark.parametrize("attention", [True, False])
def test_a_level_follows_equations_4_to_8_whatever_it_is_batched_with(attention):
    torch.manual_seed(0)
    level, steps, lengths = SequenceEncoder(3, 2, attention, "max"), torch.randn(3, 4, 3), [2, 4, 1]
    for batched, padded, length in zip(level(steps, lengths), steps, lengths, strict=True):
        words = padded[:length]
        backward = gru_states(level.gru, words.flip(0), "_reverse").flip(0)
        states = torch.cat([gru_states(level.gru, words), backward], dim=1)
        if attention:
            states = (states @ states.T / math.sqrt(2 * 2)).softmax(1) @ states
        assert_close(batched, states.amax(0))
        assert_close(level(words[None], [length])[0], states.amax(0))
