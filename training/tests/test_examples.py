import json
import random
import tempfile
import unittest
from pathlib import Path

from rewriter.align import align
from rewriter.corpus import Turn, read_public, read_written
from rewriter.vary import vary
from rewriter.windows import LONGEST_MESSAGE, LONGEST_WINDOW, lay_out
from rewriter.words import PROJECT, split


def edits(history, query, rewrite):
    words = split(history)
    found = align(words, split(query), split(rewrite))
    phrases = [
        (p.lead, " ".join(word.text for word in words[p.starts[0] :][: p.length]), p.tail, p.gap) for p in found.phrases
    ]
    return phrases, sorted(found.dropped), found.missing


class Alignment(unittest.TestCase):
    def test_words_split_as_at_run_time(self):
        texts = [word.text for word in split("It’s Ann's 2.5-inch C++ kit, isn't it?")]
        self.assertEqual(texts, ["It", "’s", "Ann", "'s", "2.5-inch", "C++", "kit", ",", "isn't", "it", "?"])

    def test_a_pronoun_gives_way_to_a_phrase(self):
        found = edits("What is the Bay of Fundy?", "What is its depth?", "What is the Bay of Fundy's depth?")
        self.assertEqual(found, ([("the", "Bay of Fundy", "'s", 2)], [2], 0))

    def test_words_from_nowhere_are_counted(self):
        self.assertEqual(edits("Tell me about kefir", "Any risks?", "Any risks of raw kefir?")[2], 1)

    def test_a_rewrite_that_adds_nothing_has_no_edits(self):
        self.assertEqual(edits("kefir", "And what is tea?", "What is tea?"), ([], [], 0))


class Reading(unittest.TestCase):
    def test_every_mark_in_our_files_is_well_formed(self):
        files = sorted(PROJECT.glob("training/conversations/*.txt"))
        turns = [turn for path in files for conversation in read_written(path) for turn in conversation]
        self.assertGreater(len(turns), 1000)
        self.assertEqual([turn.said for turn in turns if set(turn.said) & set("[|]")], [])

    def test_public_lines_join_into_one_conversation(self):
        first = {"history": [], "query": "Tea?", "rewrite": "Tea?"}
        history = [{"role": "user", "content": "Tea?"}, {"role": "assistant", "content": "Yes."}]
        second = {"history": history, "query": "Hot?", "rewrite": "Hot tea?"}
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "set.jsonl")
            path.write_text(f"{json.dumps(first)}\n{json.dumps(second)}\n")
            self.assertEqual(list(read_public(path)), [[Turn("Tea?", "Tea?", "Yes."), Turn("Hot?", "Hot tea?")]])

    def test_a_long_conversation_teaches_each_follow_up_once(self):
        conversation = [Turn("What is tea?", None)] + [Turn("Is it hot?", "Is tea hot?", "word " * 90)] * 20
        windows = list(lay_out(conversation, only_learnable=True))
        self.assertEqual(sum(len(window.follow_ups) for window in windows), 20)
        self.assertLess(max(len(window.words) for window in windows), LONGEST_WINDOW + LONGEST_MESSAGE)

    def test_variation_follows_the_seed(self):
        conversations = list(read_written(PROJECT / "training/conversations/goals.txt"))
        once, again, other = (list(vary(conversations, random.Random(seed))) for seed in (1, 1, 2))
        self.assertEqual(once, again)
        self.assertNotEqual(once, other)
