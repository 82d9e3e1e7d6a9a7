"""A GRU that is quick on the one short sequence of a live turn."""

from functools import cached_property

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Array = NDArray[np.float32]


class GRU(nn.GRU):
    """A step this small is all call overhead, and NumPy's is a fraction of torch's.

    NumPy takes over only in `torch.inference_mode`, which must not be entered before the weights are final.
    """

    def __init__(self, width: int, hidden: int, *, bidirectional: bool = False) -> None:
        super().__init__(width, hidden, batch_first=True, bidirectional=bidirectional)

    def states(self, steps: Tensor) -> Tensor:
        """[n, length, width] gives [n, length, directions * hidden]."""
        if len(steps) == 1 and steps.is_cpu and torch.is_inference_mode_enabled():
            return torch.from_numpy(self._states_of_one(steps.numpy()[0])[None])
        return self(steps)[0]

    def _states_of_one(self, steps: Array) -> Array:
        (from_input, input_bias), (from_state, state_bias) = self._side_by_side
        inputs = (np.concatenate([steps, steps[::-1]], 1) if self.bidirectional else steps) @ from_input + input_bias
        size, half = len(from_state), np.float32(0.5)
        states, state = np.empty((len(steps), size), np.float32), np.zeros(size, np.float32)
        for to_gates, to_new, out in zip(inputs[:, : 2 * size], inputs[:, 2 * size :], states, strict=True):
            recurrent = state.dot(from_state) + state_bias
            gates = np.tanh((to_gates + recurrent[: 2 * size]) * half) * half + half  # a sigmoid that cannot overflow
            new = np.tanh(to_new + gates[:size] * recurrent[2 * size :])
            state = np.add(new, gates[size:] * (state - new), out)
        states[:, self.hidden_size :] = states[::-1, self.hidden_size :]
        return states

    @cached_property
    def _side_by_side(self) -> list[tuple[Array, Array]]:
        """Weights and biases, for the input and for the state, of one GRU that runs both directions at once."""
        from_input, from_state, input_bias, state_bias = zip(*self.all_weights, strict=True)

        def by_gate(columns: Tensor) -> Array:
            return columns.unflatten(-1, (-1, 3, self.hidden_size)).transpose(-3, -2).flatten(-3).contiguous().numpy()

        pairs = (from_input, input_bias), (from_state, state_bias)
        return [(by_gate(torch.block_diag(*weights).T), by_gate(torch.cat(biases))) for weights, biases in pairs]
