"""The insurance network's four kinds of node, six relations and ten meta-paths (section 5.3 of the paper).

A kind is a letter: User (a customer), Agent, Insurance or Property. A path is a word of them, from a node outwards.
"""

from dataclasses import dataclass

import torch

RELATIONS = ("UI", "IU", "UA", "AU", "IP", "PI")
META_PATHS = ("UIU", "UAU", "UIPIU", "IUI", "IPI", "IUAUI", "AUA", "AUIUA", "PIP", "PIUIP")
ABSENT = -1


@dataclass(frozen=True)
class Neighbourhoods:
    """How many nodes there are of each kind, and for each path that has edges a [nodes, fan-out] table of its ends."""

    sizes: dict[str, int]
    tables: dict[str, torch.Tensor]
