"""Where a network runs, and its weights as plain arrays."""

import torch
from torch import nn

from tact.models.errors import ModelFileError
from tact.models.storage import Arrays

PREFIX = "network."


def choose_device(name: str | None = None) -> torch.device:
    """The named device; else CUDA when there is one; else the CPU."""
    return torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))


def weights_of(network: nn.Module) -> Arrays:
    return {PREFIX + name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}


def restore_weights(network: nn.Module, arrays: Arrays) -> None:
    """Also leaves the network in evaluation mode."""
    own = {name.removeprefix(PREFIX): torch.tensor(array) for name, array in arrays.items() if name.startswith(PREFIX)}
    try:
        network.load_state_dict(own)
    except RuntimeError as error:
        raise ModelFileError("the stored weights do not fit the model's configuration") from error
    network.eval()
