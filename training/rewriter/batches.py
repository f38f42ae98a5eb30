"""Turns windows into tensors."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .windows import END, FollowUp, Window

IGNORED = -100
MOST_PIECES = 5
MOST_RANKS = 3
OPENING, CLOSING, UNKNOWN = 101, 102, 100
PADDING_MESSAGE = 999
"""Later than any real message, so that nothing attends to it."""


@dataclass(frozen=True)
class Links:
    """The function words that the network may put before and after a phrase."""

    leads: list[str]
    tails: list[str]

    @staticmethod
    def commonest(windows: list[Window]) -> "Links":
        phrases = [phrase for window in windows for one in window.follow_ups for phrase in one.edits.phrases]

        def most(links: list[str | None], count: int) -> list[str]:
            return [link for link, _ in Counter(link for link in links if link is not None).most_common(count)]

        return Links(most([p.lead for p in phrases], 128), most([p.tail for p in phrases], 32))


@dataclass
class Batch:
    """A row for each window."""

    pieces: Tensor
    piece_messages: Tensor
    piece_casings: Tensor
    first_pieces: Tensor
    messages: Tensor
    keys: Tensor
    follow_ups: list[tuple[int, FollowUp]]


@dataclass
class Labels:
    """A row for each follow-up, and but for `complete` a column for each word."""

    complete: Tensor
    restored: Tensor
    dropped: Tensor
    gaps: Tensor
    leads: Tensor
    tails: Tensor
    ranks: Tensor
    shares: Tensor
    """What a word weighs in its phrase, so that long and repeated phrases count as much as others."""


class Batcher:
    def __init__(self, tokenizer: Tokenizer, links: Links) -> None:
        tokenizer.no_padding()
        self.links = links
        self._pieces = cache(lambda text: tokenizer.encode(text, add_special_tokens=False).ids[:MOST_PIECES])

    def batch(self, windows: list[Window]) -> Batch:
        paddings = (0, PADDING_MESSAGE, 0, 0, PADDING_MESSAGE, 0)
        columns = zip(*map(self._row, windows), strict=True)
        pieces, piece_messages, casings, first_pieces, messages, keys = (
            pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=padding)
            for rows, padding in zip(columns, paddings, strict=True)
        )
        follow_ups = [(row, one) for row, window in enumerate(windows) for one in window.follow_ups]
        return Batch(pieces, piece_messages, casings, first_pieces, messages, keys, follow_ups)

    def _row(self, window: Window) -> tuple[list[int], ...]:
        pieces, messages, casings, first_pieces = [OPENING], [window.messages[0]], [0], []
        numbers = {"": 0}
        for word, message in zip(window.words, window.messages, strict=True):
            own = [CLOSING] if word is END else self._pieces(word.folded) or [UNKNOWN]
            first_pieces.append(len(pieces))
            pieces += own
            messages += [message] * len(own)
            casings += [word.casing] * len(own)
        keys = [numbers.setdefault(word.key, len(numbers)) for word in window.words]
        return pieces, messages, casings, first_pieces, window.messages, keys

    def labels(self, follow_ups: list[FollowUp]) -> Labels:
        shape = (len(follow_ups), max(one.end for one in follow_ups))
        restored, dropped, shares = (torch.zeros(shape) for _ in range(3))
        classes = torch.full((*shape, 4), IGNORED)
        for row, one in enumerate(follow_ups):
            dropped[row, [one.start + index for index in one.edits.dropped]] = 1
            for phrase in one.edits.phrases:
                words = [start + offset for start in phrase.starts for offset in range(phrase.length)]
                lead, tail = _index(self.links.leads, phrase.lead), _index(self.links.tails, phrase.tail)
                restored[row, words] = 1
                shares[row, words] = 1 / len(words)
                rank = min(phrase.rank, MOST_RANKS - 1)
                classes[row, words] = torch.tensor([one.start + phrase.gap, lead, tail, rank])
        complete = torch.tensor([float(not one.edits.phrases) for one in follow_ups])
        gaps, leads, tails, ranks = classes.unbind(-1)
        return Labels(complete, restored, dropped, gaps, leads, tails, ranks, shares)


def _index(links: list[str], link: str | None) -> int:
    return links.index(link) if link in links else IGNORED
