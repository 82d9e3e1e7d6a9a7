"""Builds the insurance network and samples its neighbourhoods. Only this module uses DGL, and only in training."""

import os

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray

from tact.models.hcdir.config import HCDIRConfig
from tact.models.hcdir.overlap import Overlap
from tact.models.hcdir.schema import ABSENT, META_PATHS, RELATIONS, Neighbourhoods
from tact.models.ids import IdMap
from tact.models.profiles import number_in, profiles_by

# Without this, importing DGL prints a notice and writes a file in the user's home.
os.environ["DGLBACKEND"] = "pytorch"
import dgl

BANDS = ("low", "middle", "high")

Edges = dict[str, tuple[NDArray[np.int64], NDArray[np.int64]]]


def properties_of(insurance: pl.DataFrame) -> list[tuple[str, str]]:
    """Pairs of an insurance and a property such as "kind=travel". A column of many numbers is cut into thirds."""
    rows = profiles_by("insurance_id", insurance.drop("text"))
    pairs = []
    for name in sorted({name for row in rows.values() for name in row}):
        values = {id_: row[name] for id_, row in rows.items() if name in row}
        numbers = {id_: number for id_, text in values.items() if (number := number_in(text)) is not None}
        if len(set(numbers.values())) > len(BANDS):
            limits = np.quantile(list(numbers.values()), [1 / 3, 2 / 3])
            values |= {id_: BANDS[np.searchsorted(limits, number)] for id_, number in numbers.items()}
        pairs += [(id_, f"{name}={part.strip()}") for id_, text in values.items() for part in text.split("|")]
    return sorted(pairs)


def build_graph(overlap: Overlap, insurance: pl.DataFrame, config: HCDIRConfig) -> dgl.DGLGraph:
    """Its users are the overlap's customers, in order, less the held-out ones."""
    taken = overlap.taken[~overlap.held_out]
    users, items = taken.nonzero()
    edges: Edges = {"UI": (users, items)}
    sizes = {"U": taken.shape[0], "I": taken.shape[1]}
    serving = [agent for agent, held in zip(overlap.agents, overlap.held_out, strict=True) if not held]
    if config.agents and (agents := IdMap(serving)).ids:
        rows = agents.rows(serving)
        edges["UA"], sizes["A"] = (np.flatnonzero(rows), rows[rows > 0] - 1), len(agents.ids)
    if config.properties and (pairs := properties_of(insurance)):
        owners, names = zip(*pairs, strict=True)
        properties = IdMap(names)
        edges["IP"], sizes["P"] = (overlap.insurance.rows(owners) - 1, properties.rows(names) - 1), len(properties.ids)
    edges |= {name[::-1]: (ends, starts) for name, (starts, ends) in edges.items()}
    typed = {(name[0], name, name[1]): tuple(map(torch.tensor, ends)) for name, ends in edges.items()}
    return dgl.heterograph(typed, sizes)


def sample_neighbourhoods(graph: dgl.DGLGraph, fan_out: int, seed: int) -> Neighbourhoods:
    """Up to `fan_out` distinct neighbours by each relation, and the ends of `fan_out` walks along each meta-path."""
    dgl.seed(seed % 2**31)
    tables = {}
    for path in RELATIONS + META_PATHS:
        steps = [path[i : i + 2] for i in range(len(path) - 1)]
        if set(steps) <= set(graph.etypes):
            tables[path] = _neighbours(graph, path, fan_out) if path in RELATIONS else _walk_ends(graph, steps, fan_out)
    return Neighbourhoods({kind: graph.num_nodes(kind) for kind in graph.ntypes}, tables)


def _neighbours(graph: dgl.DGLGraph, relation: str, fan_out: int) -> torch.Tensor:
    nodes = graph.nodes(relation[0])
    sample = dgl.sampling.sample_neighbors(graph[relation], {relation[0]: nodes}, fan_out, edge_dir="out")
    starts, ends = sample.edges()
    starts, order = starts.sort(stable=True)
    columns = torch.arange(len(starts)) - torch.searchsorted(starts, starts)
    table = torch.full((len(nodes), int(columns.max()) + 1), ABSENT)
    table[starts, columns] = ends[order]
    return table


def _walk_ends(graph: dgl.DGLGraph, steps: list[str], fan_out: int) -> torch.Tensor:
    """DGL ends a walk that has nowhere to go with -1, which is `ABSENT`."""
    walks, _ = dgl.sampling.random_walk(graph, graph.nodes(steps[0][0]).repeat_interleave(fan_out), metapath=steps)
    return walks[:, -1].reshape(-1, fan_out).contiguous()
