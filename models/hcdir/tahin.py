"""The insurance domain: a vector for each customer and each insurance, by three levels of attention."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from tact.models.attention import GraphAttention
from tact.models.hcdir.config import HCDIRConfig
from tact.models.hcdir.layers import NodeUpdate, RelationalAttention, SemanticAttention
from tact.models.hcdir.schema import ABSENT, META_PATHS, RELATIONS, Neighbourhoods


class Tahin(nn.Module):
    def __init__(self, graph: Neighbourhoods, config: HCDIRConfig) -> None:
        super().__init__()
        width, self.tables = config.width, graph.tables
        self.relations = [path for path in RELATIONS if path in graph.tables and config.relational_attention]
        self.meta_paths = [path for path in META_PATHS if path in graph.tables and config.meta_path_attention]
        self.initial = nn.ParameterDict({kind: torch.randn(size, width) * 0.1 for kind, size in graph.sizes.items()})
        self.relational = RelationalAttention(self.relations, width)
        self.node_level = nn.ModuleDict(
            {path: GraphAttention(width, width // config.heads, config.heads) for path in self.meta_paths}
        )
        self.semantic = nn.ModuleDict({kind: SemanticAttention(width) for kind in graph.sizes})
        self.update = nn.ModuleDict({kind: NodeUpdate(width) for kind in graph.sizes})
        self.ranking = nn.Linear(width, width + 1)

    def forward(self, users: Tensor) -> Tensor:
        """The logit that each of these customers takes each insurance."""
        return F.linear(self.embed("U", users), *self.insurance())

    def insurance(self) -> tuple[Tensor, Tensor]:
        """The ranking function, as a weight vector and a bias for each insurance."""
        table = self.ranking(self.embed("I", torch.arange(len(self.initial["I"]))))
        return table[:, 1:], table[:, 0]

    def embed(self, kind: str, nodes: Tensor) -> Tensor:
        """`nodes` is on the CPU, as the neighbour tables are."""
        own = self._initial(kind, nodes)
        relational = semantic = torch.zeros_like(own)
        if neighbours := {path: self._neighbours(path, nodes) for path in self.relations if path[0] == kind}:
            relational = self.relational(own, neighbours)
        if paths := [path for path in self.meta_paths if path[0] == kind]:
            by_path = [F.elu(self.node_level[path](own, *self._neighbours(path, nodes))) for path in paths]
            semantic = self.semantic[kind](by_path)
        return self.update[kind](own, relational, semantic)

    def _neighbours(self, path: str, nodes: Tensor) -> tuple[Tensor, Tensor]:
        table = self.tables[path][nodes]
        ends, kind = table.clamp(min=0), path[-1]
        if path in ("UA", "IP"):
            # The loss reads only customers and insurance. Agents and properties are updated first, and then read as
            # neighbours: otherwise their four meta-paths would affect nothing.
            distinct, rows = ends.unique(return_inverse=True)
            updated = self.embed(kind, distinct)
            vectors = F.embedding(rows.to(updated.device), updated)
        else:
            vectors = self._initial(kind, ends)
        return vectors, (table != ABSENT).to(vectors.device)

    def _initial(self, kind: str, nodes: Tensor) -> Tensor:
        table = self.initial[kind]
        return F.embedding(nodes.to(table.device), table)
