"""`tournament --equilibrium` on games whose equilibria are known."""

import os

from support import CommandTest, needs_speed

SEEDS = 1000 if os.environ.get("LIFESIM_ALL_SEEDS") else 100


def edition(players, options, end):
    choices = " ".join(f"{name} {{ hand = {number} }}" for number, name in enumerate(options))
    return {
        "format": 1, "game": "track", "rules": {"max_players": players, "spinner": 1, "start_cash": 0},
        "counters": {"hand": 0}, "on": {"end": end},
        "board": [
            {"id": "go", "kind": "start", "effect": f"choose show {{ {choices} }}"}, {"id": "end", "kind": "retire"},
        ],
    }


class Equilibrium(CommandTest):
    def tournament(self, players, options, end):
        strategies = ",".join(f"standard:show={name}" for name in options)
        file = self.write("game.json", edition(players, options, end))
        return f"tournament --equilibrium --edition {file} --strategies {strategies} --players {players}"

    def rock_paper_scissors(self):
        """Each hand beats the last with a chance, or else draws. Its share goes as the chance in the others' duel."""
        tenths = "(hand == 0 ? 2 : hand == 1 ? 3 : 5)"
        end = "for r in rivals { if mod(hand - r.hand, 3) == 1 and roll(10) <= " + tenths + " { collect 1 } }"
        return self.tournament(2, ("rock", "paper", "scissors"), end), (0.5, 0.2, 0.3)

    def crowding(self):
        """Of three players, one alone on the hill wins, and one alone in the vale wins half the time and else all tie.
        With p on the hill, (1-p)^2 + p^2/3 + 2p(1-p)/6 = 1/3 gives p^2 - 5p/3 + 2/3 = 0, so p = 2/3."""
        end = "for r in rivals where r.hand == hand { done }; if hand == 0 or roll(2) == 1 { collect 1 }"
        return self.tournament(3, ("hill", "vale"), end), (2 / 3, 1 / 3)

    def shares(self, words, *more):
        return [entry["share"] for entry in self.results(words, *more)["equilibrium"][0]["mix"]]

    def test_known_mixes(self):
        for game in (self.rock_paper_scissors, self.crowding):
            words, truth = game()
            for share, true_share in zip(self.shares(words, "--games", 40_000), truth, strict=True):
                self.assert_agrees(share, true_share)
                self.assertLess(share["high"] - share["low"], 0.1)

    @needs_speed
    def test_the_intervals_hold_the_truth_even_in_few_games(self):
        for game in (self.rock_paper_scissors, self.crowding):
            words, truth = game()
            for games in (120, 4000):
                shares = [self.shares(words, "--games", games, "--seed", seed)[0] for seed in range(SEEDS)]
                misses = sum(not share["low"] <= truth[0] <= share["high"] for share in shares)
                print(f"{game.__name__} in {games} games: {misses} misses in {SEEDS}")
                self.assertLessEqual(misses, 0.05 * SEEDS + 0.65 * SEEDS**0.5)

    def test_a_strategy_that_always_wins_is_all_of_the_mix(self):
        results = self.results(self.tournament(2, ("low", "high"), "collect hand"), "--games", 1001)
        self.assertEqual(results["games"], 1001)
        self.assertEqual(results["equilibrium"][0]["text"], "With 2 players, everyone plays standard:show=high.")

    def test_a_second_equilibrium_is_named(self):
        """Of three players the odd one out loses, so it pays to do as the others do."""
        words = self.tournament(3, ("left", "right"), "for r in rivals where r.hand == hand { collect 1 }")
        self.assertIn("Nor does anyone gain", self.results(words, "--games", 2000)["equilibrium"][0]["text"])

    def test_shards_merge_to_the_whole(self):
        words = "tournament --strategies college,career --equilibrium --games 3000"
        for shard in (1, 2):
            self.lifesim(f"{words} --shard {shard}/2 --out {shard}.json")
        self.assertEqual(self.results("merge 1.json 2.json"), self.results(words))

    def test_too_few_games_are_refused(self):
        self.refused("tournament --strategies college,career --equilibrium --games 70", "--games", "at least")
