"""A GRU written out step by step, as section 4.2 of the HCDIR paper has it."""

import torch


def gru_states(gru, steps, direction=""):
    weights = [getattr(gru, f"{name}_l0{direction}") for name in ("weight_ih", "bias_ih", "weight_hh", "bias_hh")]
    state, states = torch.zeros(gru.hidden_size), []
    for step in steps:
        step_reset, step_keep, step_new = (weights[0] @ step + weights[1]).chunk(3)
        state_reset, state_keep, state_new = (weights[2] @ state + weights[3]).chunk(3)
        update = 1 - torch.sigmoid(step_keep + state_keep)  # torch's gate is the complement of the paper's
        candidate = torch.tanh(step_new + torch.sigmoid(step_reset + state_reset) * state_new)
        state = (1 - update) * state + update * candidate
        states.append(state)
    return torch.stack(states)
