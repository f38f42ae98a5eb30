"""Writes the files that `crates/models` compiles in."""

import io
from pathlib import Path

import numpy
import onnx
import torch
from onnx import helper, numpy_helper
from tokenizers import Tokenizer
from torch import Tensor, nn

from .batches import Batch, Links
from .judge import choose
from .network import Tagger, likeness_across

INPUTS = ["pieces", "piece_messages", "piece_casings", "first_pieces", "ages", "keys"]
OUTPUTS = ["confidence", "chosen", "restored", "dropped", "likeness", "gaps", "leads", "tails", "ranks"]
SMALLEST_QUANTISED = 90_000
LEVELS = 63
"""Seven bits, since with eight the sums overflow on processors without VNNI."""


class LastFollowUp(nn.Module):
    """The whole decision for a window whose last message is the query."""

    def __init__(self, tagger: Tagger, calibration: Tensor) -> None:
        super().__init__()
        self.tagger, self.calibration = tagger, nn.Buffer(calibration)

    def forward(
        self, pieces: Tensor, messages: Tensor, casings: Tensor, first_pieces: Tensor, ages: Tensor, keys: Tensor
    ) -> tuple[Tensor, ...]:
        likeness = self.tagger.likeness(pieces, first_pieces, keys)
        logits = self.tagger.editor(self.tagger.read(pieces, messages, casings, first_pieces), ages, keys, likeness)
        chosen, signs = choose(logits, ages, keys)
        confidence = (signs * self.calibration).sum(1).sigmoid()
        classes = (found.softmax(-1) for found in (logits.gaps, logits.leads, logits.tails, logits.ranks))
        figures = (logits.restored.sigmoid(), logits.dropped.sigmoid(), likeness_across(likeness, ages))
        return confidence, chosen, *figures, *classes


def export(model: LastFollowUp, sample: Batch, tokenizer: Tokenizer, links: Links, folder: Path) -> None:
    ages = sample.messages[:, -1:] - sample.messages
    inputs = (sample.pieces, sample.piece_messages, sample.piece_casings, sample.first_pieces, ages, sample.keys)
    axes = {name: {1: "pieces" if name.startswith("piece") else "words"} for name in INPUTS + OUTPUTS[1:]}
    axes["gaps"][2] = "words"
    traced = io.BytesIO()
    torch.onnx.export(
        model.eval(),
        inputs,
        traced,  # type: ignore[arg-type]
        input_names=INPUTS,
        output_names=OUTPUTS,
        dynamic_axes=axes,
        opset_version=20,
        dynamo=False,
    )
    graph = onnx.load_from_string(traced.getvalue())
    _quantise(graph.graph)
    folder.mkdir(parents=True, exist_ok=True)
    onnx.save(graph, folder / "tagger.onnx")
    pieces = [tokenizer.id_to_token(number) for number in range(tokenizer.get_vocab_size())]
    for name, lines in (("pieces", pieces), ("leads", links.leads), ("tails", links.tails)):
        (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def _quantise(graph: onnx.GraphProto) -> None:
    """Makes the large matrix products 8-bit ones, which is both smaller and faster."""
    stored = {weights.name: weights for weights in graph.initializer}
    nodes: list[onnx.NodeProto] = []
    for node in graph.node:
        weights = stored.get(node.input[1]) if node.op_type == "MatMul" else None
        if weights is None or numpy.prod(weights.dims) < SMALLEST_QUANTISED:
            nodes.append(node)
            continue
        matrix, name = numpy_helper.to_array(weights), weights.name
        steps = numpy.maximum(numpy.abs(matrix).max(0), 1e-8) / LEVELS
        graph.initializer.remove(weights)
        graph.initializer.append(numpy_helper.from_array((matrix / steps).round().astype(numpy.int8), name))
        graph.initializer.append(numpy_helper.from_array(steps, f"{name}.steps"))
        levels, step, zero, sums, floats, scales = (f"{name}.{part}" for part in "abcdef")
        nodes += [
            helper.make_node("DynamicQuantizeLinear", [node.input[0]], [levels, step, zero]),
            helper.make_node("MatMulInteger", [levels, name, zero], [sums]),
            helper.make_node("Cast", [sums], [floats], to=onnx.TensorProto.FLOAT),
            helper.make_node("Mul", [step, f"{name}.steps"], [scales]),
            helper.make_node("Mul", [floats, scales], list(node.output)),
        ]
    del graph.node[:]
    graph.node.extend(nodes)
