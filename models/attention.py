"""Graph attention (Veličković et al., 2018) over a fixed number of neighbours, in plain torch."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

NEGATIVE_SLOPE = 0.2


class GraphAttention(nn.Module):
    """For each head, `sum_j softmax_j(LeakyReLU(a_node . W h + a_neighbour . W h_j)) W h_j + b`.

    Neighbours are summed before they are projected, which gives the same result for one projection a node.
    """

    def __init__(self, width: int, head_width: int, heads: int) -> None:
        super().__init__()
        self.projection = nn.Parameter(torch.randn(heads, width, head_width) * width**-0.5)
        self.node_attention = nn.Parameter(torch.randn(heads, head_width) * head_width**-0.5)
        self.neighbour_attention = nn.Parameter(torch.randn(heads, head_width) * head_width**-0.5)
        self.bias = nn.Parameter(torch.zeros(heads, head_width))

    def forward(self, nodes: Tensor, neighbours: Tensor, present: Tensor) -> Tensor:
        """[n, width], [n, k, width] and a mask [n, k] give [n, heads * head_width].

        For a self-loop, put the node among its neighbours. A node with none gets the bias.
        """
        attention = torch.stack([self.node_attention, self.neighbour_attention], dim=2)
        for_node, for_neighbour = torch.bmm(self.projection, attention).unbind(2)
        scores = F.linear(neighbours, for_neighbour).transpose(1, 2) + F.linear(nodes, for_node).unsqueeze(2)
        mask = present.unsqueeze(1)
        weights = F.leaky_relu(scores, NEGATIVE_SLOPE).masked_fill(~mask, -1e9).softmax(2) * mask
        summed = torch.bmm(weights, neighbours).transpose(0, 1)
        return torch.baddbmm(self.bias.unsqueeze(1), summed, self.projection).transpose(0, 1).flatten(1)
