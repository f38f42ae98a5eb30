"""Splits text into words, as `crates/core/src/rewrite/words.rs` does at run time."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PROJECT = Path(__file__).parents[2]
_LEXICON = tomllib.loads((PROJECT / "crates/core/lexicon/prose.toml").read_text(encoding="utf-8"))
FUNCTION_WORDS = frozenset(word.strip() for word in _LEXICON["function"].split(","))

_WORD = re.compile(r"[^\W_]+(?:[-./&'’][^\W_]+)*[+#]*|\S")
_CLITIC = re.compile(r"(.+)(['’](?:s|re|ll|ve|d|m))", re.IGNORECASE)


@dataclass(frozen=True)
class Word:
    text: str
    folded: str
    key: str
    """What its singular and its plural share. Empty for function words and punctuation."""

    @property
    def casing(self) -> int:
        """0 with no capital, 1 with one in front only, 2 with others."""
        return 2 if any(letter.isupper() for letter in self.text[1:]) else int(self.text[0].isupper())


@cache
def word(text: str) -> Word:
    folded = text.lower().replace("’", "'")
    if (folded in FUNCTION_WORDS and text != "US") or not folded[0].isalnum():
        return Word(text, folded, "")
    return Word(text, folded, folded.removesuffix("s") if len(folded) > 3 else folded)


def split(text: str) -> list[Word]:
    words: list[Word] = []
    for found in _WORD.findall(text):
        clitic = _CLITIC.fullmatch(found)
        words.extend(map(word, clitic.groups() if clitic else [found]))
    return words


def keys(words: list[Word]) -> set[str]:
    return {word.key for word in words if word.key}
