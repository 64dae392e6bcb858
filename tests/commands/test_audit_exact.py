"""Audits of random editions, set against their exact answers. LIFESIM_ALL_SEEDS=1 takes all 200."""

import os

from random_games import RandomGame
from support import CommandTest, needs_speed

ALL_SEEDS = "LIFESIM_ALL_SEEDS" in os.environ


def reported_gaps(game, audit):
    """Each estimate with its truth."""
    def share(name):
        return game.share(int(name[1]), int(name[2]))

    for branch in audit["forks"]:
        yield branch["difference"], share(branch["name"]) - share(branch["baseline"])
    for card in audit.get("cards", []):
        yield card["difference"], share(card["name"]) - 0.5
    yield audit["seats"][0]["difference"], game.first_seat() - 0.5


@needs_speed
class Exact(CommandTest):
    def test_random_editions(self):
        gaps, wrong_signs, overlooked = [], [], []
        for seed in range(200) if ALL_SEEDS else (0, 1, 2, 138):  # in 138 the first plan learned must be unlearned
            game = RandomGame(seed)
            # Starting cash mends nothing, which spares the search for remedies.
            words = "audit --only seats,forks,cards --vary rules.start_cash=0,1 --edition"
            audit = self.results(words, self.write("game.json", game.edition()))
            for estimate, truth in reported_gaps(game, audit):
                gaps.append(estimate["low"] - 0.005 <= truth <= estimate["high"] + 0.005)
                if abs(truth) >= 0.03 and estimate["value"] * truth <= 0:
                    wrong_signs.append((seed, estimate, truth))
            grades = {mark["subject"]: mark["grade"] for mark in audit["scorecard"]}
            widest = {"Seats": abs(2 * game.first_seat() - 1), "Routes": game.widest_gap("fork")}
            for subject, gap in (widest | {"Cards": game.widest_gap("deck")}).items():
                if gap >= 0.08 and grades[subject] == "ok":
                    overlooked.append((seed, subject, gap))
        print(f"{sum(gaps)} of {len(gaps)} intervals hold the truth or come within half a point")
        self.assertEqual((wrong_signs, overlooked), ([], []))
        self.assertGreaterEqual(sum(gaps), 0.9 * len(gaps))

    def test_classics_seats_are_fair(self):
        """Their widest true gap is 1.6 points, at six players."""
        seeds = range(1, 101 if ALL_SEEDS else 3)
        audits = (self.results(f"audit --edition classic --only seats --seed {seed}") for seed in seeds)
        fair = sum(audit["scorecard"][0]["grade"] == "ok" for audit in audits)
        print(f"fair on {fair} of {len(seeds)} seeds")
        self.assertGreaterEqual(fair, 0.95 * len(seeds))
