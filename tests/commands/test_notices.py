"""What a run says of itself: games that never finish, decisions with no rule, and warnings about the input."""

import json
import shlex

from support import CommandTest, needs_speed, without_run

DEAL = "choose deal { burn { pay 500 } cash_in { collect 500 } }"


class NoticeTest(CommandTest):
    def game(self, *effects, **more):
        """One step a turn, over a space for each effect."""
        spaces = [{"id": f"s{at}", "kind": "plain", "effect": effect} for at, effect in enumerate(effects, 1)]
        return "--edition " + self.write("game.json", {
            "format": 1, "game": "track", "name": "mine",
            "rules": {"max_players": 2, "spinner": 2, "start_cash": 0, "move": "1"},
            "board": [{"id": "go", "kind": "start"}, *spaces, {"id": "end", "kind": "retire"}], **more})

    def prose(self, words):
        return " ".join(self.lifesim(words).stdout.split())

    def replay_named_in(self, message):
        return self.lifesim("replay", *shlex.split(message.split("lifesim replay ")[1].splitlines()[0])).stdout


@needs_speed
class NeverFinishing(NoticeTest):
    def test_every_command_stops_and_names_the_circle(self):
        edition = self.game(DEAL, 'go to "s2"')
        for words in ("simulate --games 1e12", "compare --a standard --b random", "learn", "audit",
                      "sweep --vary rules.start_cash=0,1", "tune --vary rules.start_cash=0..900"):
            with self.subTest(words):
                message = self.lifesim(f"{words} {edition} --out r.json", status=2).stderr
                self.assertRegex(message, "circle of effects: .*'s2'")
                self.assertFalse((self.folder / "r.json").exists())
                story = self.replay_named_in(message)
                self.assertRegex(story, "circle of effects: .*'s2'")
                self.assertLess(len(story.splitlines()), 200)

    def test_so_does_the_turn_limit_however_high(self):
        for edition, turns in ((self.game("pay 1") + " --set rules.move=0", 100000), ("--edition trouble", 4)):
            message = self.lifesim(f"simulate --games 1e12 {edition} --set rules.max_turns={turns}", status=2).stderr
            self.assertIn("max_turns", message)
            self.assertLess(len(self.replay_named_in(message).splitlines()), 1000)

    def test_a_circle_in_some_games_is_named_too(self):
        words = "simulate --games 5000 " + self.game("if roll(500) == 1 { repeat 1e9 { } }")
        found = [self.result(words, "--threads", threads)["run"]["warnings"] for threads in (1, 3)]
        self.assertEqual(found[0], found[1])
        self.assertRegex(self.replay_named_in(found[0][0]), "circle of effects: .*'s1'")

    def test_a_sweep_gives_the_values_that_finish_however_it_is_split(self):
        words = "sweep --vary rules.start_cash=0,1 --games 20k " + self.game('if cash == 1 { go to "s1" }')
        whole = self.result(words, "--threads", 1)
        sound, endless = whole["results"]["points"]
        self.assertEqual((sound["games"], endless["unfinished_rate"]["value"]), (20000, 1))
        self.assertLess(endless["games"], 20000)
        self.assertIn("circle of effects", self.replay_named_in(whole["run"]["warnings"][0]))
        for _ in range(2):
            self.assertEqual(without_run(self.result(words, "--threads", 3, "--checkpoint", "c")), without_run(whole))
        for part in (1, 2):
            self.lifesim(f"{words} --shard {part}/2 --out {part}.json")
        merged = self.result("merge 2.json 1.json")
        self.assertEqual(without_run(merged), without_run(whole))
        self.assertEqual(merged["run"]["warnings"], whole["run"]["warnings"])


class NoRule(NoticeTest):
    def test_every_command_says_what_was_taken(self):
        edition = self.game(DEAL, "collect roll(1000)")
        for words in ("simulate --games 9", "compare --a random --b standard --against random --games 9", "replay",
                      "tournament --strategies standard,random --games 9",
                      "sweep --vary rules.start_cash=0,1 --games 9"):
            self.assertRegex(self.prose(f"{words} {edition}"), r"No rule for 'deal': standard takes .*?\(burn\)", words)
        for part in (1, 2):
            self.lifesim(f"simulate {edition} --games 9 --shard {part}/2 --out {part}.json")
        strategies = self.result("merge 1.json 2.json")["setup"]["strategies"]
        self.assertEqual(strategies["standard"]["no_rule"], {"deal": "burn"})

    def test_a_rule_that_takes_the_first_option_is_a_rule(self):
        for words in (self.game(DEAL) + " --lineup standard:deal=first,random", "--edition life-1977", ""):
            self.assertNotIn("No rule", self.prose(f"simulate --games 9 {words}"))
        self.assertNotIn("No rule", self.prose("simulate --games 9 " + self.game(DEAL, decide={"deal": "first"})))


class Warnings(NoticeTest):
    def test_they_are_saved_and_rendered_and_survive_a_merge(self):
        words = "simulate --games 9 --set rules.spinner=11 --set rules.spinner=12"
        for part in (1, 2):
            self.lifesim(f"{words} --shard {part}/2 --out {part}.json")
        self.lifesim("merge 1.json 2.json --out r.json")
        self.assertEqual(len(json.loads(self.read("r.json"))["run"]["warnings"]), 1)
        self.assertIn("overwritten", self.prose("report r.json --out r.html --out r.md --out r.csv"))
        for name in ("r.html", "r.md", "r.csv"):
            self.assertIn("overwritten", self.read(name))

    def test_a_learned_strategy_that_is_varied_off_its_edition_earns_one(self):
        lineup = "--edition classic --lineup master,career --games 9"
        for words in ("sweep --vary rules.spinner=10,11", "sweep --boards 2", "tune --vary rules.spinner=10..12"):
            self.assertEqual(self.lifesim(f"{words} {lineup}").stderr.count("'master' was learned on"), 1, words)
        self.assertEqual(self.lifesim(f"sweep --vary players=2..3 {lineup}").stderr, "")


class Replay(NoticeTest):
    def test_a_debt_is_counted_with_its_minus(self):
        words = f"replay {self.game('take loan')} --set rules.loan=100 --set rules.loan_repayment=125"
        self.assertIn("counts -125 (loan repayment)", self.prose(words))
