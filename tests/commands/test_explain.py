"""`explain` finds the rules of a strategy that has plain ones, and what it claims for them is measured."""

from small_games import OwnBets
from support import SANITIZED, CommandTest, needs_speed, without_run

GAMES = 20_000 if SANITIZED else 400_000


class Explain(CommandTest):
    def texts(self, results):
        return [rule["text"] for rule in results["rules"]]

    @needs_speed
    def test_it_gives_back_plain_rules_in_words(self):
        results = self.results("explain --edition classic --players 2,4 --games 1M", "college:stock=players > 2")
        for text in (
            "Always go to college.",
            "Take the salary card with the highest salary.",
            "When you may trade salaries, take the option with the highest salary.",
        ):
            self.assertIn(text, self.texts(results))
        # On the first turn, when stocks are bought, the two mean the same.
        crowded = r"Buy a stock if (there are at least 4 players|at least [23] rivals are still working)\."
        self.assertRegex(" ".join(self.texts(results)), crowded)
        self.assertLess(abs(results["gain"]["value"]), 0.003)

    @needs_speed
    def test_it_explains_bad_habits_too(self):
        results = self.results(f"explain college:raffle=yes --players 2 --games {GAMES}")
        raffle = next(rule for rule in results["rules"] if rule["decision"] == "raffle")
        self.assertEqual(raffle["text"], "Always buy the raffle ticket.")

    def test_an_own_decision_and_the_exact_worth_of_its_rule(self):
        game = OwnBets([((2,), (0, 3), (0, 0, 9))] * 2)
        words = f"explain standard:bet=wild --games {GAMES} --edition " + self.write("bets.json", game.edition())
        results = self.results(words)
        self.assertEqual(self.texts(results), ["For “bet”, choose “wild”."])
        self.assert_agrees(results["rules"][0]["worth"], 0.5 - game.share(lambda *_: 0, lambda *_: 2))

    def test_the_file_wins_what_is_claimed(self):
        words = f"explain expert --edition trouble --against greedy --rules 4 --games {GAMES // 4} --to a.json"
        results = self.results(words)
        self.assertLessEqual(len(results["rules"]), 4)
        again = self.results(f"simulate --edition trouble --lineup a.json,greedy --games {results['games']}")
        self.assertEqual(again["players"][0]["win_share"], results["after"])

    def test_a_seed_gives_one_result_on_any_threads(self):
        runs = [self.result(f"explain master --games {GAMES // 10} --threads {threads}") for threads in (1, 3)]
        self.assertEqual(without_run(runs[0]), without_run(runs[1]))

    @needs_speed
    def test_a_loss_is_not_called_a_negative_gain(self):
        rule = "move.rivals_gain < -15 ? 99 : move.ready_gain"
        file = self.write("a.json", {"format": 1, "game": "trouble", "extends": "greedy", "decide": {"move": rule}})
        words = f"explain {file} --edition trouble --against greedy --players 2 --games 200k"
        text = " ".join(self.texts(self.results(words)))
        self.assertRegex(text, r"rivals' full cars lose at least \d+ steps")
        self.assertNotRegex(text, r" -\d")

    def test_chance_is_called_chance(self):
        report = self.lifesim("explain college:raffle=random --games 4000").stdout
        self.assertIn("leaves these to chance: raffle", report)

    @needs_speed
    def test_classics_playbook_holds_its_own(self):
        for lineup, mark in (("playbook,expert,expert,expert", 0.24), ("playbook,expert", 0.53)):
            results = self.results(f"simulate --edition classic --lineup {lineup} --games 240k")
            self.assertGreater(results["players"][0]["win_share"]["low"], mark)

    def test_refusals(self):
        self.refused("explain search", "search", "base strategy")
        self.refused("explain expert --rules 0", "--rules")
        self.refused("explain", "STRATEGY")
