"""Makes an ONNX encoder run on 8-bit integers, without moving its vectors.

A few channels of a transformer's activations are far larger than the rest, and one scale for all would round the rest
away. So each channel is first divided by a factor that its weights are multiplied by (SmoothQuant, Xiao et al. 2023).
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnxruntime import InferenceSession
from onnxruntime.quantization import quantize_dynamic

STRENGTH = 0.65  # the share of a channel's range that moves to the weights

Array = np.ndarray[Any, Any]


def quantise(model: onnx.ModelProto, samples: Sequence[Mapping[str, Array]], file: Path) -> None:
    """`samples` are typical inputs. It changes `model`."""
    del model.graph.value_info[:]
    _smooth(model, samples)
    # With the full range, processors that lack VNNI overflow.
    quantize_dynamic(model, file, ["MatMul"], per_channel=True, reduce_range=True)


def _smooth(model: onnx.ModelProto, samples: Sequence[Mapping[str, Array]]) -> None:
    graph = model.graph
    stored = {tensor.name: tensor for tensor in graph.initializer}
    layers = defaultdict(list)  # by the activation that they read
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in stored:
            layers[node.input[0]].append(node)

    for name, peaks in _peaks(model, list(layers), samples).items():
        weights = {node.input[1]: numpy_helper.to_array(stored[node.input[1]]) for node in layers[name]}
        largest = np.abs(np.hstack(list(weights.values()))).max(1)
        factors = peaks.clip(1e-3) ** STRENGTH / largest.clip(1e-4) ** (1 - STRENGTH)
        for key, matrix in weights.items():
            stored[key].CopyFrom(numpy_helper.from_array(matrix * factors[:, None], key))
        graph.initializer.append(numpy_helper.from_array(1 / factors, f"{name}_factors"))
        place = list(graph.node).index(layers[name][0])
        for node in layers[name]:
            node.input[0] = f"{name}_smooth"
        graph.node.insert(place, helper.make_node("Mul", [name, f"{name}_factors"], [f"{name}_smooth"]))


def _peaks(model: onnx.ModelProto, names: list[str], samples: Sequence[Mapping[str, Array]]) -> dict[str, Array]:
    """For each named activation, the largest size that each of its channels reaches."""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    session = InferenceSession(probe.SerializeToString(), providers=["CPUExecutionProvider"])
    runs = zip(*(session.run(names, sample) for sample in samples), strict=True)
    return {name: np.abs(np.hstack(values)).max((0, 1)) for name, values in zip(names, runs, strict=True)}
