"""Each game against the figures of an independent implementation of its rules."""

import json
import math
from pathlib import Path

from support import GAMES, SANITIZED, CommandTest, at_path

CASES = json.loads(Path(__file__).with_name("reference_figures.json").read_text())["cases"]
STANDARD_ERRORS = 4.5


class ReferenceFigures(CommandTest):
    def test_every_case_agrees(self):
        self.assertEqual({case["edition"] for case in CASES}, {*GAMES, "life-1977", "life-2013"})
        for case in CASES:
            changes = "".join(f" --set {change}" for change in case["set"])
            words = f"simulate --edition {case['edition']} --lineup {case['lineup']} --seating fixed{changes}"
            results = self.results(words, "--games", 2000 if SANITIZED else 200_000)
            by_seat = [f"seats.{seat}.{key}" for seat in range(len(case["seats"])) for key in ("win_share", "score")]
            for path in ["moves", "turns", "tie_rate", "unfinished_rate", *by_seat]:
                with self.subTest(words=words, path=path):
                    ours, theirs = at_path(results, path), at_path(case, path)
                    error = math.hypot(ours["se"], theirs["se"])
                    if path.endswith("rate"):
                        error = max(error, 1 / results["games"])  # a rare event may not have been seen
                    self.assertLessEqual(abs(ours["value"] - theirs["value"]), STANDARD_ERRORS * error + 1e-9)
