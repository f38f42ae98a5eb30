"""The training loop."""

import logging
import random
import time
from collections.abc import Callable, Iterator

import torch
from torch import Tensor
from torch.nn import functional

from .batches import Batch, Batcher, Labels
from .network import Logits, Tagger
from .windows import FollowUp, Window

WORDS_PER_BATCH = 560
ENCODER_RATE, EDITOR_RATE, WARM_UP = 3e-4, 1e-3, 0.05
FOLLOW_UPS_PER_BATCH = 36
"""About the mean. Dividing by a constant gives every follow-up the same weight."""

log = logging.getLogger(__name__)


def fit(tagger: Tagger, batcher: Batcher, passes: list[list[Window]], after_pass: Callable[[], None]) -> None:
    chance = random.Random(torch.initial_seed())
    plans = [_grouped(windows, chance) for windows in passes]
    steps = sum(map(len, plans))
    optimiser = torch.optim.AdamW(_rates(tagger), betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), (1 - step / steps) / (1 - WARM_UP))
    )
    started, losses = time.monotonic(), []
    for plan in plans:
        tagger.train()
        for windows in plan:
            loss = _batch_loss(tagger, batcher, batcher.batch(windows)) / FOLLOW_UPS_PER_BATCH
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(tagger.parameters(), 1.0, foreach=True)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
            if len(losses) % 100 == 0:
                seconds = time.monotonic() - started
                log.info("step %d of %d, %.0f s: loss %.3f", len(losses), steps, seconds, sum(losses[-100:]) / 100)
        tagger.eval()
        after_pass()


def _rates(tagger: Tagger) -> list[dict[str, object]]:
    """Pretrained weights move slowly, and the lower their layer the slower."""
    groups: dict[float, list[Tensor]] = {}
    for name, weights in tagger.named_parameters():
        part = name.split(".")
        if part[:2] == ["encoder", "layers"]:
            rate = ENCODER_RATE * 0.88 ** (len(tagger.encoder.layers) - 1 - int(part[2]))
        else:
            rate = ENCODER_RATE / 2 if part[1] in ("positions", "norm") else EDITOR_RATE
        groups.setdefault(rate, []).append(weights)
    return [{"params": weights, "lr": rate} for rate, weights in groups.items()]


def _grouped(windows: list[Window], chance: random.Random) -> list[list[Window]]:
    """Batches of about one length each, so that little is padding, in a random order."""
    batches: list[list[Window]] = [[]]
    for window in sorted(windows, key=lambda window: len(window.words) + chance.uniform(0, 6)):
        if len(batches[-1]) * len(window.words) >= WORDS_PER_BATCH:
            batches.append([])
        batches[-1].append(window)
    chance.shuffle(batches)
    return batches


def editor_inputs(tagger: Tagger, batch: Batch) -> Iterator[tuple[list[FollowUp], Tensor, Tensor, Tensor, Tensor]]:
    """In a few groups, since early follow-ups have far less history than late ones."""
    states = tagger.read(batch.pieces, batch.piece_messages, batch.piece_casings, batch.first_pieces)
    likeness = tagger.likeness(batch.pieces, batch.first_pieces, batch.keys)
    ordered = sorted(batch.follow_ups, key=lambda pair: pair[1].end)
    size = -(-len(ordered) // 3)
    for first in range(0, len(ordered), size):
        rows, follow_ups = map(list, zip(*ordered[first : first + size], strict=True))
        end, own = follow_ups[-1].end, batch.messages[rows, [one.start for one in follow_ups]]
        ages = own[:, None] - batch.messages[rows, :end]
        yield follow_ups, states[rows, :end], ages, batch.keys[rows, :end], likeness[rows, :end, :end]


def _batch_loss(tagger: Tagger, batcher: Batcher, batch: Batch) -> Tensor:
    total = torch.zeros(())
    for follow_ups, states, ages, keys, likeness in editor_inputs(tagger, batch):
        labels = batcher.labels(follow_ups)
        total = total + _loss(tagger.editor(states, ages, keys, likeness, labels.gaps), labels, ages)
    return total


def _loss(logits: Logits, labels: Labels, ages: Tensor) -> Tensor:
    def flags(found: Tensor, wanted: Tensor, where: Tensor | None = None) -> Tensor:
        return functional.binary_cross_entropy_with_logits(found, wanted, where, reduction="sum")

    def classes(found: Tensor, wanted: Tensor) -> Tensor:
        chosen = labels.shares > 0
        return (functional.cross_entropy(found[chosen], wanted[chosen], reduction="none") * labels.shares[chosen]).sum()

    return (
        flags(logits.restored, labels.restored, (ages > 0).float())
        + 1.5 * flags(logits.complete, labels.complete)
        + 0.5 * flags(logits.dropped, labels.dropped, (ages == 0).float())
        + 0.7 * classes(logits.gaps, labels.gaps)
        + 0.5 * classes(logits.leads, labels.leads)
        + 0.4 * classes(logits.tails, labels.tails)
        + 0.3 * classes(logits.ranks, labels.ranks)
    )
