"""The GRU's quick path against torch's own."""

import pytest
import torch
from torch.testing import assert_close

from tact.models.gru import GRU


@pytest.mark.parametrize("bidirectional", [False, True])
@pytest.mark.parametrize(("length", "scale"), [(1, 1.0), (2, 1.0), (25, 1.0), (5, 1e4)])
def test_one_sequence_gets_torchs_states_without_calling_it(bidirectional, length, scale):
    torch.manual_seed(0)
    gru, steps, calls = GRU(5, 3, bidirectional=bidirectional), scale * torch.randn(1, length, 5), []
    gru.register_forward_hook(lambda *_: calls.append("torch"))
    expected = gru.states(steps)
    with torch.inference_mode():
        assert_close(gru.states(steps), expected)
    assert calls == ["torch"]
