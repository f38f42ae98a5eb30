"""Lays conversations out as the network reads them, each with the edits of all its follow-ups."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from .align import Edits, align
from .corpus import Conversation, Turn
from .words import Word, split, word

END = word("¶")
"""Closes each message. It stands for the gap after the last word, and for the message as a whole."""

LONGEST_MESSAGE = 48
LONGEST_WINDOW = 190
CARRIED_QUESTIONS = 4


@dataclass
class FollowUp:
    start: int
    end: int
    """The query's words in the window, with its END."""
    edits: Edits
    turn: Turn


@dataclass
class Window:
    words: list[Word] = field(default_factory=list)
    messages: list[int] = field(default_factory=list)
    """For each word, twice the number of its turn, and one more in an answer."""
    follow_ups: list[FollowUp] = field(default_factory=list)

    def add(self, text: str, message: int) -> None:
        if words := split(text)[:LONGEST_MESSAGE]:
            self.words += [*words, END]
            self.messages += [message] * (len(words) + 1)


def lay_out(conversation: Conversation, *, only_learnable: bool) -> Iterator[Window]:
    """A long conversation takes several windows, each of which opens with the questions before it."""
    window = Window()
    for number, turn in enumerate(conversation):
        if len(window.words) > LONGEST_WINDOW - LONGEST_MESSAGE:
            yield from _finished(window)
            window = Window()
            for earlier in sorted({0, *range(max(number - CARRIED_QUESTIONS, 0), number)}):
                window.add(conversation[earlier].said, 2 * earlier)
            window.add(conversation[number - 1].answer, 2 * number - 1)
        start, said = len(window.words), split(turn.said)
        window.add(turn.said, 2 * number)
        if start and turn.meant is not None and 0 < len(said) <= LONGEST_MESSAGE:
            edits = align(window.words[:start], said, split(turn.meant))
            if not only_learnable or 2 * edits.missing <= sum(phrase.length for phrase in edits.phrases):
                window.follow_ups.append(FollowUp(start, len(window.words), edits, turn))
        window.add(turn.answer, 2 * number + 1)
    yield from _finished(window)


def _finished(window: Window) -> Iterator[Window]:
    if window.follow_ups:
        end = window.follow_ups[-1].end
        yield Window(window.words[:end], window.messages[:end], window.follow_ups)
