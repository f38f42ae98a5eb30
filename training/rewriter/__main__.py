"""Trains the tagger, calibrates its confidence and writes it out."""

import argparse
import logging
import math
import random
from dataclasses import dataclass
from pathlib import Path

import torch

from . import encoder
from .batches import Batcher, Links
from .corpus import Conversation, is_held_out, read_public, read_written
from .export import LastFollowUp, export
from .fit import fit
from .judge import calibrate, outcomes, summary
from .network import Tagger
from .vary import unrelated, vary
from .windows import Window, lay_out
from .words import PROJECT

WRITTEN_HELD_OUT = 0.04
WRITTEN = {"explore": 0.55, "fragments": 3.0, "help": 2.0}
"""How much each pass draws from our files, by the first word of their names. Any other is drawn once."""
UNRELATED = 1200
PUBLIC = {
    # File: the share that each pass draws, and the share that is held out.
    "canard-a": (0.12, 0.0),
    "canard-b": (0.25, 0.0),
    "qrecc": (0.7, 0.3),
    "cast2022": (0.7, 0.3),
    "ikat2023": (0.5, 0.3),
}

log = logging.getLogger(__package__)


@dataclass(frozen=True)
class Source:
    taught: list[Conversation]
    held_out: list[Window]
    drawn: float

    @staticmethod
    def of(conversations: list[Conversation], drawn: float, held_out: float) -> "Source":
        held = [one for one in conversations if is_held_out(one, held_out)]
        windows = [window for one in held for window in lay_out(one, only_learnable=False)]
        return Source([one for one in conversations if not is_held_out(one, held_out)], windows, drawn)

    def draw(self, chance: random.Random) -> list[Conversation]:
        drawn = chance.sample(self.taught * math.ceil(self.drawn), round(self.drawn * len(self.taught)))
        return list(vary(drawn, chance))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m rewriter", description=__doc__)
    parser.add_argument("public", type=Path, help="a folder with " + ", ".join(f"{name}.jsonl" for name in PUBLIC))
    parser.add_argument("--out", type=Path, default=PROJECT / "crates/models/tagger")
    parser.add_argument("--passes", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, help="where to keep the unrounded weights after each pass")
    options = parser.parse_args()
    if missing := [name for name in PUBLIC if not (options.public / f"{name}.jsonl").is_file()]:
        parser.error(f"{options.public} has no {missing[0]}.jsonl")
    return options


def written_sources() -> list[Source]:
    paths = sorted(PROJECT.glob("training/conversations/*.txt"))
    shares = (WRITTEN.get(path.stem.split("-")[0], 1.0) for path in paths)
    return [Source.of(list(read_written(p)), share, WRITTEN_HELD_OUT) for p, share in zip(paths, shares, strict=True)]


def public_sources(folder: Path) -> list[Source]:
    return [Source.of(list(read_public(folder / f"{name}.jsonl")), *shares) for name, shares in PUBLIC.items()]


def draw_pass(written: list[Source], public: list[Source], chance: random.Random) -> list[Window]:
    drawn = [one for source in written + public for one in source.draw(chance)]
    drawn += unrelated([one for source in written for one in source.taught], UNRELATED, chance)
    return [window for one in drawn for window in lay_out(one, only_learnable=True)]


def main() -> None:
    options = arguments()
    logging.basicConfig(format="%(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    chance, written, public = random.Random(options.seed), written_sources(), public_sources(options.public)
    passes = [draw_pass(written, public, chance) for _ in range(options.passes)]
    groups = {"model-written": written, "public": public}
    held_out = {name: [window for source in group for window in source.held_out] for name, group in groups.items()}
    follow_ups, words = sum(len(w.follow_ups) for w in passes[0]), sum(len(w.words) for w in passes[0])
    log.info("a pass has %d follow-ups in %d words", follow_ups, words)

    links, tokenizer = Links.commonest(passes[0]), encoder.tokenizer()
    tagger, batcher = Tagger(links), Batcher(tokenizer, links)
    tagger.encoder.load_pretrained()

    def report() -> None:
        for name, windows in held_out.items():
            log.info("held out, %s: %s", name, summary(outcomes(tagger, batcher, windows)))
        if options.checkpoint:
            torch.save({"weights": tagger.state_dict(), **vars(links)}, options.checkpoint)

    fit(tagger, batcher, passes, report)
    calibration = calibrate([outcomes(tagger, batcher, windows) for windows in held_out.values()])
    export(LastFollowUp(tagger, calibration), batcher.batch(passes[0][:1]), tokenizer, links, options.out)


if __name__ == "__main__":
    main()
