"""all-MiniLM-L6-v2, changed so that a message sees only itself and those before it.

One pass over a conversation then serves all of its follow-ups, which makes training several times faster.
"""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from .layers import HIDDEN, Layer

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HEADS, LAYERS, PIECES, POSITIONS = 384, 12, 6, 30522, 320
FURTHEST = 12
_NAMES = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "narrow_norm": "output.LayerNorm",
}


def tokenizer() -> Tokenizer:
    return Tokenizer.from_file(hf_hub_download(PRETRAINED, "tokenizer.json"))


class PackedEmbedding(nn.Module):
    """Frozen vectors at four bits a number. Training sees them so, and learns to live with the rounding."""

    def __init__(self) -> None:
        super().__init__()
        self.packed = nn.Buffer(torch.zeros(PIECES, WIDTH // 2, dtype=torch.uint8))
        self.steps = nn.Buffer(torch.zeros(PIECES, 1))

    def pack(self, vectors: Tensor) -> None:
        # A third of a deviation is the step that loses least of a normal distribution in 16 levels.
        steps = vectors.std(1, keepdim=True) * 0.335
        # The special pieces have a few large numbers that must not be clipped.
        steps = torch.maximum(steps, vectors.abs().amax(1, keepdim=True) / 10)
        high, low = (vectors / steps + 7.5).round().clamp(0, 15).chunk(2, 1)
        self.packed.copy_(high * 16 + low)
        self.steps.copy_(steps)

    def forward(self, pieces: Tensor) -> Tensor:
        packed = self.packed[pieces].float()
        high = (packed / 16).floor()
        return (torch.cat([high, packed - 16 * high], -1) - 7.5) * self.steps[pieces]


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pieces = PackedEmbedding()
        self.positions = nn.Embedding(POSITIONS, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.layers = nn.ModuleList(Layer(WIDTH, HEADS, 4 * WIDTH) for _ in range(LAYERS))
        self.kinds = nn.Embedding(6, WIDTH, _weight=torch.zeros(6, WIDTH))
        self.distances = nn.Embedding(FURTHEST + 1, HEADS, _weight=torch.zeros(FURTHEST + 1, HEADS))

    def load_pretrained(self) -> None:
        weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        self.pieces.pack(weights["embeddings.word_embeddings.weight"])
        positions = weights["embeddings.position_embeddings.weight"][:POSITIONS]
        state = {"positions.weight": positions + weights["embeddings.token_type_embeddings.weight"][0]}
        for part in ("weight", "bias"):
            state[f"norm.{part}"] = weights[f"embeddings.LayerNorm.{part}"]
            for number in range(LAYERS):
                theirs = f"encoder.layer.{number}"
                attend = [weights[f"{theirs}.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
                state[f"layers.{number}.attend.{part}"] = torch.cat(attend)
                for ours, name in _NAMES.items():
                    state[f"layers.{number}.{ours}.{part}"] = weights[f"{theirs}.{name}.{part}"]
        self.load_state_dict(state, strict=False)

    def forward(self, pieces: Tensor, messages: Tensor, casings: Tensor) -> Tensor:
        """Each piece's states from a middle layer, which knows more grammar, and from the last."""
        positions = self.positions(torch.arange(pieces.shape[1]).clamp(max=POSITIONS - 1))
        states = self.norm(self.pieces(pieces) + positions) + self.kinds(2 * casings + messages % 2)
        distance = messages[:, :, None] - messages[:, None, :]
        bias = 4 * self.distances(distance.clamp(0, FURTHEST)).permute(0, 3, 1, 2)
        bias = (bias + HIDDEN * (distance < 0).float()[:, None]).contiguous()
        outputs = []
        for layer in self.layers:
            states = layer(states, bias)
            outputs.append(states)
        return torch.cat([outputs[3], outputs[-1]], -1)
