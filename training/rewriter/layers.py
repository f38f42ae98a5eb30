"""The transformer layer that the encoder and the editor share."""

import torch
from torch import Tensor, nn
from torch.nn import functional

HIDDEN = -1e4
"""Added to an attention score, it hides a word."""

_DROPOUT = 0.1
_NOISE = (torch.rand(1 << 22, generator=torch.Generator().manual_seed(0)) > _DROPOUT) / (1 - _DROPOUT)


class Layer(nn.Module):
    def __init__(self, width: int, heads: int, inner: int) -> None:
        super().__init__()
        self.heads = heads
        self.attend = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, eps=1e-12)
        self.widen = nn.Linear(width, inner)
        self.narrow = nn.Linear(inner, width)
        self.narrow_norm = nn.LayerNorm(width, eps=1e-12)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        rows, length, width = states.shape
        size = self.mix.in_features // self.heads
        parts = self.attend(states).chunk(3, -1)
        query, key, value = (part.reshape(rows, length, self.heads, size).transpose(1, 2) for part in parts)
        weights = ((query * size**-0.5) @ key.transpose(2, 3) + bias).softmax(-1)
        attended = (weights @ value).transpose(1, 2).reshape(rows, length, width)
        states = self.mix_norm(states + self._drop(self.mix(attended)))
        result: Tensor = self.narrow_norm(states + self._drop(self.narrow(functional.gelu(self.widen(states)))))
        return result

    def _drop(self, states: Tensor) -> Tensor:
        """Dropout from a slice of ready noise, since drawing it anew takes a fifth of a step on a CPU."""
        if not self.training:
            return states
        start = int(torch.randint(len(_NOISE) - states.numel(), ()))
        return states * _NOISE[start : start + states.numel()].view_as(states)
