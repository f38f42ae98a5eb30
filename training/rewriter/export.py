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
from .network import Tagger

INPUTS = ["pieces", "piece_messages", "piece_casings", "first_pieces", "ages", "keys"]
OUTPUTS = ["confidence", "chosen", "restored", "dropped", "gaps", "leads", "tails", "ranks"]
SMALLEST_QUANTISED = 10_000


class LastFollowUp(nn.Module):
    """The whole decision for a window whose last message is the query."""

    def __init__(self, tagger: Tagger, calibration: Tensor) -> None:
        super().__init__()
        self.tagger, self.calibration = tagger, nn.Buffer(calibration)

    def forward(
        self, pieces: Tensor, messages: Tensor, casings: Tensor, first_pieces: Tensor, ages: Tensor, keys: Tensor
    ) -> tuple[Tensor, ...]:
        logits = self.tagger.editor(self.tagger.read(pieces, messages, casings, first_pieces), ages, keys)
        chosen, signs = choose(logits, ages, keys)
        confidence = (signs * self.calibration).sum(1).sigmoid()
        classes = (found.softmax(-1) for found in (logits.gaps, logits.leads, logits.tails, logits.ranks))
        return confidence, chosen, logits.restored.sigmoid(), logits.dropped.sigmoid(), *classes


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
    """Stores matrices in 8 bits. The runtime multiplies them out as it loads, so it computes in 32."""
    for stored in list(graph.initializer):
        matrix, name = numpy_helper.to_array(stored), stored.name
        if matrix.dtype != numpy.float32 or matrix.size < SMALLEST_QUANTISED or min(matrix.shape) == 1:
            continue
        steps = numpy.maximum(numpy.abs(matrix).max(0, keepdims=True), 1e-8) / 127
        graph.initializer.remove(stored)
        graph.initializer.append(numpy_helper.from_array((matrix / steps).round().astype(numpy.int8), f"{name}.bytes"))
        graph.initializer.append(numpy_helper.from_array(steps, f"{name}.steps"))
        graph.node.insert(0, helper.make_node("Mul", [f"{name}.levels", f"{name}.steps"], [name]))
        graph.node.insert(0, helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.levels"], to=onnx.TensorProto.FLOAT))
