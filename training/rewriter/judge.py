"""Chooses the words to restore, and estimates the chance that the choice is right."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batches import Batcher
from .fit import editor_inputs
from .network import Logits, Tagger, same_words
from .windows import Window
from .words import keys as keys_of
from .words import split

COMPLETE_FROM = 0.25
"""Below a half, since adding to a complete question does more harm than leaving out a word."""
RESTORED_FROM = 0.4
SHARE_OF_BEST = 0.7
"""Where something is missing but no word is likely, those nearly as likely as the best are restored."""
SIGNS = 8


class Choice(NamedTuple):
    chosen: Tensor
    signs: Tensor
    """What the confidence is estimated from."""


def choose(logits: Logits, ages: Tensor, keys: Tensor) -> Choice:
    in_history = (ages > 0).float()
    same, chances = same_words(keys), logits.restored.sigmoid() * in_history
    is_new = in_history * (keys > 0).float() * (1 - (same * (ages == 0).float()[:, None]).amax(-1))
    best = (chances * is_new).amax(1, keepdim=True)
    is_open = (logits.complete.sigmoid() < COMPLETE_FROM).float()[:, None]
    bar = (SHARE_OF_BEST * best).clamp(1e-3, RESTORED_FROM)
    chosen = is_open * (chances >= bar).float()

    # A word that was said several times counts once, at its likeliest.
    share = is_new / (same * in_history[:, None]).sum(-1).clamp(min=1)
    likeliest, taken = (same * chances[:, None]).amax(-1), (same * chosen[:, None]).amax(-1)
    hits, needed = (share * taken * likeliest).sum(1), (share * likeliest).sum(1)
    precision, recall = hits / ((share * taken).sum(1) + 1e-3), hits / (needed + 1e-3)
    is_open, complete = is_open[:, 0], logits.complete.clamp(-8, 8)
    when_open = [torch.ones_like(hits), _logit(precision), _logit(recall), _logit(best[:, 0]), complete]
    when_complete = [torch.ones_like(hits), complete, needed]
    signs = [is_open * sign for sign in when_open] + [(1 - is_open) * sign for sign in when_complete]
    return Choice(chosen, torch.stack(signs, 1))


def _logit(chance: Tensor) -> Tensor:
    chance = chance.clamp(0.005, 0.995)
    return (chance / (1 - chance)).log()


@dataclass(frozen=True)
class Outcome:
    added: set[str]
    needed: set[str]
    signs: Tensor

    @property
    def is_right(self) -> bool:
        """Right in substance, as `segue eval` counts it: the two sets of words overlap with an F1 of a half."""
        return 4 * len(self.added & self.needed) >= len(self.added) + len(self.needed)


@torch.no_grad()
def outcomes(tagger: Tagger, batcher: Batcher, windows: list[Window]) -> list[Outcome]:
    found = []
    for window in windows:
        for follow_ups, states, ages, keys, likeness in editor_inputs(tagger, batcher.batch([window])):
            choice = choose(tagger.editor(states, ages, keys, likeness), ages, keys)
            for one, chosen, signs in zip(follow_ups, choice.chosen.tolist(), choice.signs, strict=True):
                said = keys_of(split(one.turn.said))
                added = keys_of([word for word, is_chosen in zip(window.words, chosen, strict=False) if is_chosen])
                found.append(Outcome(added - said, keys_of(split(one.turn.meant or "")) - said, signs))
    return found


def summary(found: list[Outcome]) -> str:
    hits = sum(len(one.added & one.needed) for one in found)
    added, needed = sum(len(one.added) for one in found), sum(len(one.needed) for one in found)
    complete = [not one.added for one in found if not one.needed]
    return (
        f"{len(found)} follow-ups, F1 {200 * hits / max(added + needed, 1):.1f} "
        f"(P {100 * hits / max(added, 1):.1f}, R {100 * hits / max(needed, 1):.1f}), "
        f"left alone {100 * sum(complete) / max(len(complete), 1):.1f}%"
    )


def calibrate(groups: list[list[Outcome]]) -> Tensor:
    """Logistic regression from the signs to being right. Each group weighs the same, whatever its size."""
    signs = torch.stack([one.signs for group in groups for one in group])
    right = torch.tensor([float(one.is_right) for group in groups for one in group])
    shares = torch.tensor([1 / len(group) for group in groups for _ in group])
    weights = nn.Parameter(torch.zeros(SIGNS))
    optimiser = torch.optim.Adam([weights], lr=0.05)
    for _ in range(1000):
        optimiser.zero_grad()
        loss = functional.binary_cross_entropy_with_logits(signs @ weights, right, shares, reduction="sum")
        torch.autograd.backward(loss + 1e-3 * weights.square().sum())
        optimiser.step()
    return weights.detach()
