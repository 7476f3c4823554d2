"""How much free_text finds in the labelled notes."""
import re
import subprocess
import sys
import unittest

from harness import BINARY, ROOT, environment


class Prose(unittest.TestCase):
    def test_nine_in_ten_identifiers_are_found_and_few_other_words_change(self) -> None:
        line = subprocess.check_output([sys.executable, ROOT / "scripts/score-prose", "en_US", "brackets",
                                        ROOT / "test/prose/english_notes.txt"],
                                       env={**environment(), "MASKFILE": BINARY}, text=True)
        found, _, changed = map(float, re.findall(r"([\d.]+)%", line))
        self.assertGreaterEqual(found, 90)
        self.assertLessEqual(changed, 5)
