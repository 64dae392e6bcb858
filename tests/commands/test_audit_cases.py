"""Games whose right verdict follows from arithmetic. Most end with a roll of 1 to 1,000, which `wins_by` allows for."""

import json
import os

from random_games import wins_by
from support import CASES, CommandTest, needs_speed


def mark(audit, subject):
    return next(entry for entry in audit["scorecard"] if entry["subject"] == subject)


class CaseTest(CommandTest):
    def case(self, name, **changes):
        return self.write(f"{name}.json", json.loads((CASES / f"{name}.json").read_text()) | changes)

    def audit(self, name, more="", **changes):
        return self.results(f"audit --games 24000 {more} --edition", self.case(name, **changes))


@needs_speed
class Forks(CaseTest):
    def test_a_branch_is_judged_with_the_later_choices_that_it_calls_for(self):
        """The key costs 200 and opens a vault of 600, so a player without it is 400 behind a good rival."""
        audit = self.audit("key-and-vault", "--only forks --to fixed.json")
        self.assert_agrees(audit["forks"][0]["difference"], 0.5 - wins_by(-400))
        self.assertAlmostEqual(0.5 - wins_by(-400), 0.32)
        values = {"values.price": 200, "values.loot": 600} | json.loads(self.read("fixed.json"))["set"]
        self.assertLess(abs(values["values.loot"] - values["values.price"]), 400)
        self.assertTrue(100 <= values["values.price"] <= 400 and 300 <= values["values.loot"] <= 1200, values)

    def test_two_plans_that_pay_alike_are_no_fault(self):
        """The key costs what the vault holds, less the 100 of the road. Without it the vault costs 400."""
        board = json.loads((CASES / "key-and-vault.json").read_text())["board"]
        board[5]["effect"] = "collect 100"
        board[6]["effect"] = "collect keys ? loot : -400"
        audit = self.audit("key-and-vault", "--only forks", board=board, values={"price": 500, "loot": 600})
        self.assertEqual((audit["faults"], audit["dead"], mark(audit, "Routes")["grade"]), ([], [], "ok"))

    def test_a_remedy_leaves_alone_what_is_intended_or_has_no_bearing(self):
        """A head start for the first seat makes any fork matter less, but is no way to mend one."""
        audit = self.audit("key-and-vault", "--only forks,seats --to fixed.json", intended=["seats"],
                           values={"price": 300, "loot": 500, "head_start": 200},
                           on={"start": "if seat == 1 { collect head_start }"})
        self.assertTrue(next(fault for fault in audit["faults"] if fault["subject"] == "f1")["remedy"]["closes"])
        self.assertLessEqual(set(json.loads(self.read("fixed.json"))["set"]), {"values.price", "values.loot"})

    def test_a_cure_that_makes_another_fault_is_a_trade_off(self):
        """The loot that levels the fork is also the first seat's head start, less 200."""
        board = json.loads((CASES / "key-and-vault.json").read_text())["board"]
        board[2:7] = [board[2] | {"effect": "collect 400", "next": "n"}, board[3] | {"effect": "collect loot"}]
        audit = self.audit("key-and-vault", "--only forks,seats --vary values.loot=200,400", board=board, counters={},
                           values={"loot": 200}, on={"start": "if seat == 1 { collect loot - 200 }"})
        (fault,) = audit["faults"]
        self.assertEqual((fault["remedy"], fault["trade_off"]["set"]), (None, ["values.loot=400"]))
        self.assertLess(fault["trade_off"]["after"]["high"], 0.02)

    def test_a_fork_that_a_spin_settles_is_measured(self):
        audit = self.audit("fork-by-effect", "--only forks")
        self.assert_agrees(audit["forks"][0]["score_change"], -1000)
        self.assertEqual((audit["forks"][0]["approach"], mark(audit, "Routes")["grade"]), ("sent", "fix"))

    def test_night_school_is_never_called_level_unmeasured(self):
        audit = self.results("audit --edition life-2013 --only forks,decisions --games 200")
        self.assertTrue(all(fork["difference"]["se"] > 0 and not fork["no_effect"] for fork in audit["forks"]))
        text = self.lifesim("audit --edition life-2013 --only decisions --games 200").stdout
        self.assertIn("night school: always yes", text.lower())

    def test_a_branch_that_is_never_open_is_dead(self):
        edition = json.loads((CASES / "key-and-vault.json").read_text())
        edition["board"][6]["open_if"] = "keys > 1"
        audit = self.audit("key-and-vault", "--only forks --strategy standard", board=edition["board"])
        self.assertIn(("f2", "vault"), [(part["subject"], part["item"]) for part in audit["dead"]])

    def test_goals_are_met_only_for_players_who_know_the_changed_game(self):
        """College pays the fee and applies for a grant of 400, so the routes are level at a fee of 400."""
        words = f"tune --goals {self.case('grant-goal')} --vary values.fee=0..800 --to fair.json --edition"
        tuned = self.results(words, self.case("grant"))
        self.assertEqual(tuned["status"], "met")
        self.assertLessEqual(abs(wins_by(400 - tuned["values"][0]["to"]) - 0.5), 0.02)
        self.lifesim("check grant-goal.json --edition fair.json")


@needs_speed
class Cards(CaseTest):
    def test_a_dealt_card_is_one_of_several_that_are_drawn(self):
        audit = self.audit("three-gems", "--only cards")
        for card in audit["cards"]:
            self.assert_agrees(card["difference"], 0)
            self.assert_agrees(card["score_change"], 0)
        self.assertEqual(audit["faults"], [])

    def test_players_see_the_cards_that_they_hold(self):
        """A random rival gets the 500 half of the time."""
        audit = self.audit("roles", "--only cards,skill")
        self.assertEqual(mark(audit, "Cards")["grade"], "ok")
        self.assert_agrees(audit["skill"][-1]["win_share"], (0.5 + wins_by(500)) / 2)
        self.assertAlmostEqual((0.5 + wins_by(500)) / 2, 0.6875)

    def test_a_rare_deck_is_judged_when_it_is_drawn(self):
        """Heaven wins unless the rival draws it too, and hell loses likewise."""
        audit = self.audit("rare-deck", "--only cards")
        (fault,) = audit["faults"]
        self.assertAlmostEqual(fault["size"]["value"], 0.99, delta=0.015)
        self.assert_agrees(fault["frequency"], 1 / 50)
        self.assertEqual((fault["grade"], mark(audit, "Cards")["grade"]), ("fix", "fix"))
        self.assertIn("1 game in 50", fault["text"])

    def test_luck_that_is_met_over_and_over_is_described(self):
        events = [{"id": "gain", "effect": "collect 200", "count": 9}, {"id": "lose", "effect": "pay 200", "count": 9}]
        board = [{"id": "go", "kind": "start"}, *({"id": f"s{n}", "kind": "plain"} for n in range(6)),
                 {"id": "end", "kind": "retire"}]
        edition = self.case("unsold-home", on={"turn": "draw events"}, decks={"events": events}, board=board)
        audit = self.results("audit --games 24000 --only cards --edition", edition)
        self.assertEqual((audit["faults"], [gap["why"] for gap in audit["described"]]), ([], ["repeated_luck"]))
        too_few = self.results("audit --games 4 --only cards --edition", edition)
        self.assertEqual(too_few["described"], [])
        self.assertNotEqual(mark(too_few, "Cards")["verdict"], "Level")

    def test_what_is_intended_is_shown_and_is_no_fault(self):
        audit = self.audit("rare-deck", "--only cards", intended=["cards.fate"])
        self.assertEqual((audit["status"], [gap["why"] for gap in audit["described"]]), ("clean", ["intended"]))


class Intended(CaseTest):
    def test_it_is_checked_is_not_hashed_and_survives_export(self):
        plain = self.result("edition validate", self.case("rare-deck"))["hash"]
        file = self.case("rare-deck", intended=["cards.fate", "seats"])
        self.lifesim("edition export", file, "--to", "book.xlsx")
        self.assertEqual(self.result("edition validate book.xlsx")["hash"], plain)
        self.assertEqual(self.edition("book.xlsx")["intended"], ["cards.fate", "seats"])
        self.refused("edition validate " + self.case("rare-deck", intended=["cards.fat"]), "intended", "'cards.fate'")


@needs_speed
class Course(CaseTest):
    def test_an_option_that_saves_a_few_is_alive(self):
        audit = self.audit("rare-cure", "--only decisions")
        self.assertEqual((audit["faults"], audit["dead"]), ([], []))
        (cure,) = audit["rarely_right"]
        self.assert_agrees(cure["taken"], 1 / 100)
        self.assertIn("1 player in 100", cure["text"])

    def test_the_leader_is_whoever_is_better_placed(self):
        """In half of the games one player alone has the villa, and wins. The rest are a toss-up."""
        self.assert_agrees(self.audit("unsold-home", "--only comebacks")["halfway_leader_wins"], 0.75)
        chutes = self.audit("chutes", "--only comebacks")
        self.assertAlmostEqual(chutes["halfway_leader_wins"]["value"], 0.48, delta=0.02)

    def test_a_game_without_retiring_has_a_half_way(self):
        for name, players in (("thirty-rounds", 4), ("pig", 2)):
            audit = self.audit(name, "--only comebacks --strategy standard")
            self.assertGreater(audit["halfway_leader_wins"]["low"], 1 / players + 0.1)

    def test_a_deadlock_at_another_size_of_table_is_in_the_verdict(self):
        """With two players, each is stuck for good half of the time, and the first to retire ends the game."""
        rules = {"max_players": 4, "spinner": 1, "start_cash": 0, "max_turns": 60}
        on = {"start": "stuck = players == 2 and roll(2) == 1", "turn": "if stuck { end turn }", "retire": "win"}
        audit = self.audit("rare-cure", "--strategy standard --only length", rules=rules, on=on,
                           counters={"stuck": 0, "doomed": 0})
        self.assertIn("never end", audit["verdict"])
        self.assert_agrees(audit["faults"][0]["size"], 1 / 4)

    def test_explain_gives_back_a_range(self):
        rules = self.results("explain --edition", self.case("range"), "standard:buy=x > 20 and x < 60")
        (rule,) = rules["rules"]
        self.assertRegex(rule["text"], r"(more than 20|at least 21) and (at most 59|less than 60)")
        self.assert_agrees(rules["gain"], 0)

    def test_learning_does_not_hang_on_the_seed(self):
        """The best reply to holding at 20 wins 55.49%."""
        for seed in range(1, 11 if "LIFESIM_ALL_SEEDS" in os.environ else 2):
            self.lifesim(f"learn --against standard --seed {seed} --to {seed}.json --edition", self.case("pig"))
            played = self.results(f"simulate --lineup {seed}.json,standard --games 1M --edition pig.json")
            self.assertGreater(played["players"][0]["win_share"]["value"], 0.552)


@needs_speed
class Learned(CaseTest):
    def test_the_cache_changes_no_result(self):
        words = "simulate --lineup learned,random --games 2400 --edition " + self.case("roles")
        cache = self.folder / "cache"
        how = {"env": os.environ | {"XDG_CACHE_HOME": str(cache)}}
        first = json.loads(self.lifesim(words, "--json", **how).stdout)
        (file,) = (cache / "lifesim").iterdir()
        self.assertIn("holds(role", json.dumps(first["setup"]["strategies"]["learned"]))
        for damage in (lambda text: text, lambda text: text.replace("thief", "guard"), lambda text: text[:40]):
            file.write_text(damage(file.read_text()))
            again = json.loads(self.lifesim(words, "--json", "--threads", 1, **how).stdout)
            self.assertEqual((again["setup"], again["results"]), (first["setup"], first["results"]))

    def test_a_sweep_learns_each_point_and_merges(self):
        words = "sweep --vary values.fee=200,400 --metric routes.difference --games 9600 --edition "
        words += self.case("grant")
        whole = self.results(words)
        self.assert_agrees(whole["points"][0]["metric"], wins_by(200) - 0.5)
        self.assert_agrees(whole["points"][1]["metric"], 0)
        for part in (1, 2):
            self.lifesim(f"{words} --shard {part}/2 --out {part}.json")
        self.assertEqual(self.results("merge 1.json 2.json"), whole)
