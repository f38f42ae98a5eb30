"""Makes each pass see the conversations as other people might have held them."""

import random
from collections.abc import Iterator
from dataclasses import replace

from .corpus import Conversation, Turn
from .words import keys, split


def vary(conversations: list[Conversation], chance: random.Random) -> Iterator[Conversation]:
    """Some are put one after another, which teaches a change of topic."""
    waiting: Conversation = []
    for conversation in chance.sample(conversations, len(conversations)):
        turns = _retyped(_with_returns(conversation, chance), chance)
        if not waiting and len(turns) < 7 and chance.random() < 0.12:
            waiting = turns
        else:
            yield waiting + turns
            waiting = []


def unrelated(conversations: list[Conversation], count: int, chance: random.Random) -> Iterator[Conversation]:
    """The starts of three conversations in a row: a new question owes nothing to the last, but its follow-up does."""
    for _ in range(count):
        starts = (one[: chance.choice([1, 1, 1, 2])] for one in chance.sample(conversations, 3))
        yield _retyped([turn for start in starts for turn in start], chance)


def _retyped(conversation: Conversation, chance: random.Random) -> Conversation:
    """Some users type carelessly, some spell a question out, and some answers are not passed on."""
    careless, unanswered = chance.random() < 0.15, chance.choice([0.0, 0.0, 0.2, 0.2, 0.6])
    turns = []
    for turn in conversation:
        said = turn.meant if turn.meant and chance.random() < 0.07 else turn.said
        said = said.lower().rstrip("?.") if careless else said
        is_silent = bool(said) and chance.random() < unanswered
        turns.append(replace(turn, said=said, answer="" if is_silent else turn.answer))
    return turns


def _with_returns(conversation: Conversation, chance: random.Random) -> Conversation:
    """Puts off some questions about the opening subject until after a digression.

    Writers move on to each new thing that they name, whereas people keep coming back to what they set out to learn.
    """
    if len(conversation) < 6 or any(turn.answer for turn in conversation):
        return conversation
    subject = keys(split(conversation[0].said))
    turns: Conversation = conversation[:1]
    put_off: Conversation = []
    for turn, following in zip(conversation[1:], [*conversation[2:], None], strict=True):
        if (added := _added(turn)) and added <= subject and chance.random() < 0.4:
            put_off.append(turn)
            continue
        turns.append(turn)
        is_pause = following is None or not _added(following)
        while put_off and is_pause and chance.random() < 0.5:
            turns.append(put_off.pop(0))
    return turns + put_off


def _added(turn: Turn) -> set[str]:
    return keys(split(turn.meant or "")) - keys(split(turn.said))
