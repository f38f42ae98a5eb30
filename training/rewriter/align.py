"""Explains a rewrite as edits: which words of the query go, and which phrases of the history come in where."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher

from .words import Word, keys


@dataclass
class Phrase:
    starts: list[int]
    """Every place in the history where it stands."""
    length: int
    gap: int
    """It goes before this word of the query."""
    rank: int
    """Its place among the phrases of that gap."""
    lead: str | None
    """The function words before it, or None where other words stood among them."""
    tail: str | None = ""


@dataclass
class Edits:
    phrases: list[Phrase] = field(default_factory=list)
    dropped: set[int] = field(default_factory=set)
    missing: int = 0
    """How many of the added words are nowhere in the history."""


def align(history: list[Word], query: list[Word], rewrite: list[Word]) -> Edits:
    edits = Edits()
    if keys(rewrite) <= keys(query):
        return edits
    query, rewrite = _without_stop(query), _without_stop(rewrite)
    known = [_form(word) for word in history]
    matcher = SequenceMatcher(None, [_form(w) for w in query], [_form(w) for w in rewrite], autojunk=False)
    for change, gap, end, first, last in matcher.get_opcodes():
        if change != "equal":
            edits.dropped.update(range(gap, end))
            _cover(rewrite[first:last], known, keys(query), gap, edits)
    return edits


def _form(word: Word) -> str:
    return word.key or word.folded


def _without_stop(words: list[Word]) -> list[Word]:
    return _without_stop(words[:-1]) if words and words[-1].text in "?.!" else words


def _cover(inserted: list[Word], known: list[str], said: set[str], gap: int, edits: Edits) -> None:
    """Takes the longest phrase of the history at each content word, from left to right."""
    phrases: list[Phrase] = []
    loose: list[Word] = []
    at = 0
    while at < len(inserted):
        starts, length = _longest(inserted[at:], known)
        if keys(inserted[at : at + length]) <= said:
            edits.missing += bool(inserted[at].key) and inserted[at].key not in said
            loose.append(inserted[at])
            at += 1
            continue
        if phrases and loose and loose[0].folded == "'s":
            phrases[-1].tail = loose.pop(0).folded
        phrases.append(Phrase(starts, length, gap, len(phrases), _link(loose)))
        loose = []
        at += length
    if phrases and loose:
        phrases[-1].tail = _link(loose)
    edits.phrases += phrases


def _longest(words: list[Word], known: list[str]) -> tuple[list[int], int]:
    """The longest opening of `words` that is in the history, and starts and ends with a content word."""
    best: tuple[list[int], int] = ([], 0)
    starts = list(range(len(known))) if words[0].key else []
    for offset, word in enumerate(words):
        starts = [start for start in starts if known[start + offset : start + offset + 1] == [_form(word)]]
        if not starts:
            break
        if word.key:
            best = (starts, offset + 1)
    return best


def _link(words: list[Word]) -> str | None:
    if keys(words):
        return None
    # A bare apostrophe is the possessive of a plural, which the run time spells by itself.
    return " ".join("'s" if word.folded == "'" else word.folded for word in words)
