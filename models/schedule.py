"""How long and how fast a network learns. Apart from the loop, so that a configuration needs no torch."""

import msgspec


class Schedule(msgspec.Struct, frozen=True, kw_only=True):
    epochs: int = 20
    batch_size: int = 256
    learning_rate: float = 1e-3
    weight_decay: float = 0.0
    patience: int = 3  # epochs without a lower validation loss before training stops
    anneal: bool = False  # lower the learning rate in a straight line, to 0 at the last step
