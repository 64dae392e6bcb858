"""tune --goals, mostly on boards whose answers follow from arithmetic."""

import json
import os
import signal
import time

from support import CommandTest, needs_speed, without_run


def score_goal(name, player, low, high):
    simulate = {"lineup": "college,career", "games": 48}
    return {"name": name, "simulate": simulate, "metric": f"players.{player}.score", "within": [low, high]}


class GoalsTest(CommandTest):
    def setUp(self):
        """With a spinner of 1, college ends with 10,000 + a + both, and career with 10,000 + b + both."""
        super().setUp()
        self.walk = self.edition("classic")
        self.walk["name"] = self.walk["title"] = "walk"
        self.walk["provenance"] = {}
        self.walk["rules"] |= {"spinner": 1, "stocks": 0, "occupied": "share", "college_loans": 0, "estates_tiles": 0}
        self.walk["rules"] |= {"speeding_fine": 0}
        self.walk["decks"]["tile"] = [{"id": "worthless", "value": 0}]
        self.walk["board"] = [
            {"id": "college", "kind": "start_college"},
            {"id": "a", "kind": "collect", "amount": 40000, "next": ["both"], "name": "grant"},
            {"id": "career", "kind": "start_career"},
            {"id": "b", "kind": "collect", "amount": 40000},
            {"id": "both", "kind": "collect", "amount": 20000},
            {"id": "end", "kind": "retire"},
        ]
        self.write("walk.json", self.walk)

    def goals(self, *checks):
        return self.write("goals.json", {"format": 1, "checks": checks})

    def tuned(self, words, *checks):
        return self.results(f"tune --edition walk.json --games 48 --goals {self.goals(*checks)} {words}")

    def changes(self, results):
        return {value["name"]: value["to"] for value in results["values"]}


class Goals(GoalsTest):
    def test_the_smallest_round_change_is_written_as_a_variant(self):
        (self.folder / "out").mkdir()
        goals = score_goal("rich", 0, 83000, 99000), score_goal("same", 1, 69000, 71000)
        results = self.tuned("--vary board.*.amount --to out/fair.json --out run.json --out run.md", *goals)
        self.assertEqual((results["status"], results["reached"]), ("met", True))
        self.assertEqual(
            json.loads(self.read("out/fair.json")),
            {"format": 1, "extends": "../walk.json", "name": "fair", "set": {"board.a.amount": 55000}},
        )
        self.lifesim("check goals.json --edition out/fair.json --seed 2")
        self.assertIn("| board.a.amount (grant) | 40,000 | 55,000 |", self.read("run.md"))
        self.lifesim("report run.json --out again.md")
        self.assertEqual(self.read("again.md"), self.read("run.md"))

    def test_an_edition_that_passes_is_left_alone(self):
        results = self.tuned("--to same.json", score_goal("on the edge", 0, 70000, 99000))
        self.assertEqual((results["status"], results["values"], results["file"]["set"]), ("met", [], {}))

    def test_a_goal_out_of_reach_is_named_and_the_rest_are_met(self):
        goals = score_goal("rich", 0, 500000, 600000), score_goal("poor", 1, 0, 61000)
        results = self.tuned("--vary board.a.amount --vary board.b.amount", *goals)
        self.assertEqual((results["status"], results["reached"]), ("missed", False))
        self.assertEqual(self.changes(results)["board.b.amount"], 30000)
        self.assertRegex(results["verdict"], "'rich' is out of reach.* 90,000")
        self.assertIn("not shown to meet", results["file"]["provenance"]["tuning"])

    @needs_speed
    def test_goals_that_conflict_are_named(self):
        level = score_goal("bystander", 0, 0, 9) | {"metric": "turns_per_player"}
        goals = score_goal("rich", 0, 77000, 99000), level, score_goal("poor", 1, 0, 63000)
        results = self.tuned("--vary board.both.amount", *goals)
        (conflict,) = results["conflicts"]
        self.assertEqual(sorted([conflict["check"], *conflict["with"]]), [0, 2])
        self.assertEqual((results["status"], conflict["alone"]["status"]), ("missed", "passed"))
        self.assertRegex(results["verdict"], "'(rich|poor)' conflicts with '(rich|poor)'")

    @needs_speed
    def test_factors_steps_and_settings(self):
        rich = score_goal("rich", 0, 99000, 101000)
        scaled = self.changes(self.tuned("--vary board.*.amount*=1..2", rich))
        self.assertEqual(scaled, {"board.a.amount": 60000, "board.b.amount": 60000, "board.both.amount": 30000})
        stepped = self.tuned("--vary rules.start_cash=0..99000:3300", rich)
        self.assertEqual(self.changes(stepped), {"rules.start_cash": 39600})
        worded = self.tuned("--vary board.both.kind=pay,collect --vary rules.occupied", score_goal("poor", 0, 0, 35000))
        self.assertEqual(self.changes(worded), {"board.both.kind": "pay"})
        with_set = self.tuned("--set board.a.amount=50000 --vary rules.start_cash=0..50000", rich)
        self.assertEqual(with_set["file"]["set"], {"board.a.amount": 50000, "rules.start_cash": 30000})

    @needs_speed
    def test_values_that_the_rules_refuse_are_avoided(self):
        """Classic has nine stocks, and so needs a spinner of at least 9."""
        simulate = {"lineup": "college,career", "games": 3000}
        self.goals({"simulate": simulate, "metric": "turns_per_player", "within": [60, 70]})
        words = "tune --edition classic --goals goals.json --games 240 --vary rules.spinner=2..14"
        results = [self.result(words, "--threads", threads) for threads in (1, 2)]
        self.assertEqual(self.changes(results[0]["results"]), {"rules.spinner": 9})
        self.assertEqual(without_run(results[0]), without_run(results[1]))

    def test_mistakes_are_refused(self):
        words = "tune --edition walk.json --goals " + self.goals(score_goal("rich", 0, 83000, 99000))
        for more, *parts in (
            ("--vary rules.start_csh", "start_cash"),
            ("--vary rules.college_cash", "Give a range"),
            ("--vary rules.spinner=50..60", "Give a range"),
            ("--vary rules.spinner=1.5,2", "whole"),
            ("--vary board.a.name", "not a number"),
            ("--vary players=2..4", "not an edition value"),
            ("--vary board.a.amount --vary board.*.amount", "a later --vary"),
            ("--metric turns", "--goals"),
            ("--to goals.json", "never overwritten"),
        ):
            self.refused(f"{words} {more}", *parts)
        self.goals({"simulate": {"edition": "trouble"}, "metric": "turns", "within": [0, 9]})
        self.refused(words, "no check plays 'walk'")

    @needs_speed
    def test_a_stopped_tuning_claims_nothing(self):
        self.goals({"simulate": {}, "metric": "cards.house.spread", "within": [0, 0.03]})
        run = self.start("tune --edition classic --goals goals.json --vary rules.start_cash --games 99M --json")
        time.sleep(1.5)
        run.send_signal(signal.SIGINT)
        output, errors = run.communicate()
        self.assertEqual(run.returncode, 130, errors)
        self.assertEqual(json.loads(output)["results"]["status"], "undecided")


class ErrorRate(GoalsTest):
    @needs_speed
    def test_a_goal_just_out_of_reach_is_not_called_met(self):
        """A player lands on `a` with one spin in two, so its highest amount gives 10,000 + 60,000 / 2."""
        self.walk["rules"]["spinner"] = 2
        self.walk["board"][1]["next"] = ["end"]
        self.write("walk.json", self.walk)
        goal = score_goal("rich", 0, 40001, 99000)
        goal["simulate"]["games"] = 20000
        seeds = range(100 if "LIFESIM_ALL_SEEDS" in os.environ else 3)
        met = sum(self.tuned(f"--vary board.a.amount --seed {seed}", goal)["reached"] for seed in seeds)
        print(f"met on {met} of {len(seeds)} seeds")
        self.assertLessEqual(met, len(seeds) // 20)
