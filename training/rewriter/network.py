"""The tagger: the encoder reads a conversation once, and a small editor decides each follow-up's edits."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import encoder
from .batches import MOST_RANKS, Links
from .layers import HIDDEN, Layer

WIDTH, HEADS, LAYERS = 128, 4, 2
FURTHEST, NEAR, MOST_MENTIONS = 16, 4, 4
LIKENESS_STEPS = 20


class Logits(NamedTuple):
    """A row for each follow-up, and but for `complete` a column for each word."""

    complete: Tensor
    restored: Tensor
    dropped: Tensor
    gaps: Tensor
    leads: Tensor
    tails: Tensor
    ranks: Tensor


class Tagger(nn.Module):
    def __init__(self, links: Links) -> None:
        super().__init__()
        self.encoder = encoder.Encoder()
        self.project = nn.Linear(2 * encoder.WIDTH, WIDTH)
        self.editor = Editor(links)

    def read(self, pieces: Tensor, messages: Tensor, casings: Tensor, first_pieces: Tensor) -> Tensor:
        """A state for each word."""
        return self.project(self.encoder(pieces, messages, casings)).gather(1, _across(first_pieces))

    def likeness(self, pieces: Tensor, first_pieces: Tensor, keys: Tensor) -> Tensor:
        """The cosine of each pair of different content words, out of context. Alternatives are alike."""
        begun = (torch.arange(pieces.shape[1]) >= first_pieces[:, :, None]).float()
        members = begun - torch.cat([begun[:, 1:], begun[:, :1] * 0], 1)
        vectors = (members * (keys > 0).float()[:, :, None]) @ self.encoder.pieces(pieces)
        vectors = vectors / ((vectors * vectors).sum(-1, keepdim=True) + 1e-6).sqrt()
        return (vectors @ vectors.transpose(1, 2)).clamp(min=0) * (1 - same_words(keys))


class Editor(nn.Module):
    def __init__(self, links: Links) -> None:
        super().__init__()
        self.sizes = [len(links.leads), len(links.tails), MOST_RANKS]
        self.features = nn.ModuleList(nn.Embedding(FURTHEST + 1, WIDTH) for _ in range(8))
        self.offsets = nn.Embedding(2 * NEAR + 1, HEADS)
        self.kinship = nn.Embedding(4, HEADS)
        self.affinity = nn.Parameter(torch.tensor([0.0, 0.0, 3.0, 6.0]))
        self.norm = nn.LayerNorm(WIDTH)
        self.layers = nn.ModuleList(Layer(WIDTH, HEADS, 2 * WIDTH) for _ in range(LAYERS))
        self.flags = nn.Linear(WIDTH, 3)
        self.seek, self.offer = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.link_inner, self.link = nn.Linear(2 * WIDTH, WIDTH), nn.Linear(WIDTH, sum(self.sizes))
        for feature in self.features.parameters():
            nn.init.normal_(feature, std=0.1)
        self.flags.bias.data = torch.tensor([-1.0, -2.5, -2.0])

    def forward(
        self, states: Tensor, ages: Tensor, keys: Tensor, likeness: Tensor, gaps: Tensor | None = None
    ) -> Logits:
        """`ages` counts messages back from the query, and is negative after it. `gaps` are the true ones."""
        seen, in_query = (ages >= 0).float(), (ages == 0).float()
        same = same_words(keys) * seen[:, None]
        for embed, feature in zip(self.features, _features(ages, keys, same, likeness), strict=True):
            states = states + embed(feature.clamp(0, FURTHEST).long())
        states = self.norm(states)

        places = torch.arange(ages.shape[1])
        offsets = self.offsets((places[:, None] - places[None, :]).clamp(-NEAR, NEAR) + NEAR)
        kinship = self.kinship((2 * same).long() + (ages[:, :, None] == ages[:, None, :]).long())
        bias = offsets + kinship + likeness[..., None] * self.affinity
        bias = (bias.permute(0, 3, 1, 2) + HIDDEN * (1 - seen)[:, None, None]).contiguous()
        for layer in self.layers:
            states = layer(states, bias)

        complete, restored, dropped = self.flags(states).unbind(-1)
        gap_logits = self.seek(states) @ self.offer(states).transpose(1, 2) * WIDTH**-0.5
        gap_logits = gap_logits + HIDDEN * (1 - in_query)[:, None]
        chosen = gap_logits.argmax(-1) if gaps is None else gaps.clamp(min=0)
        pairs = torch.cat([states, states.gather(1, _across(chosen))], -1)
        leads, tails, ranks = self.link(functional.gelu(self.link_inner(pairs))).split(self.sizes, -1)
        closing = (seen.sum(1, keepdim=True) - 1).long()
        return Logits(complete.gather(1, closing)[:, 0], restored, dropped, gap_logits, leads, tails, ranks)


def same_words(keys: Tensor) -> Tensor:
    """1 for each pair of content words with one key."""
    return (keys[:, :, None] == keys[:, None, :]).float() * (keys > 0).float()[:, None]


def likeness_across(likeness: Tensor, ages: Tensor) -> Tensor:
    """How like a word of the history is to any of the query, and the other way round."""
    in_query, in_history = (ages == 0).float(), (ages > 0).float()
    across = in_query[:, :, None] * in_history[:, None]
    return (likeness * (across + across.transpose(1, 2))).amax(-1)


def _features(ages: Tensor, keys: Tensor, same: Tensor, likeness: Tensor) -> list[Tensor]:
    """What the encoder cannot know of a word, since it lies in later messages."""
    age = ages.float()
    in_history = (age > 0).float()[:, None]
    since_opening = age.amax(1, keepdim=True) - age
    in_query = (same * (age == 0).float()[:, None]).amax(-1) + (keys > 0).float()
    mentions = (same * in_history).sum(-1).clamp(max=MOST_MENTIONS)
    freshness = (same * in_history * (FURTHEST - age)[:, None]).amax(-1)
    first_mention = (same * age[:, None]).amax(-1) - age
    alike = likeness_across(likeness, ages)
    most_alike = ((ages[:, :, None] == ages[:, None]).float() * alike[:, None]).amax(-1)
    shortfall = (2 * LIKENESS_STEPS * (most_alike - alike)).ceil().clamp(max=4)
    places = [age, since_opening.clamp(max=3), in_query, mentions, freshness, first_mention]
    return [*places, LIKENESS_STEPS * alike, shortfall + 5 * (5 * most_alike - 1).clamp(0, 2).floor()]


def _across(indices: Tensor) -> Tensor:
    return indices[:, :, None].expand(-1, -1, WIDTH)
