"""No verdict hides unfinished games, rests on too few, or names what was not played."""

import json
from xml.etree import ElementTree

from support import CommandTest

# Nobody can collect 90 pegs in 40 turns.
ENDLESS = "--edition trouble --set rules.max_turns=40 --set rules.pegs_needed=90"
ONE_SALARY = "--vary decks.career.doctor.salary=100..200"
ALL_SALARIES = "--vary decks.career.*.salary=100..200"


class VerdictTest(CommandTest):
    def prose(self, words, *more, status=0):
        return " ".join(self.lifesim(words, *more, status=status).stdout.split())

    def checks(self, *checks):
        return "check " + self.write("check.json", {"format": 1, "checks": checks})


class Unfinished(VerdictTest):
    def test_every_study_says_so(self):
        self.write("p.json", {"format": 1, "game": "trouble", "parameters": {"p": {"value": 0, "min": 0, "max": 1}}})
        for words in (
            "tournament --strategies greedy,random --players 2",
            "sweep --vary rules.pegs_needed=90,91",
            "sweep --boards 2",
            "tune --vary rules.pegs_needed=90..91",
            "tune --strategy p.json",
            "advise --decision 0",
            "compare --a greedy --b random",
        ):
            with self.subTest(words):
                results = self.results(f"{words} {ENDLESS} --games 24")
                self.assertEqual(results.get("a", results)["unfinished_rate"]["value"], 1)
                self.assertIn("turn limit", results["verdict"])
        self.assertNotIn("turn limit", self.results("tournament --strategies college,career --games 99")["verdict"])

    def test_they_make_no_crossing(self):
        words = "sweep --edition trouble --vary rules.pegs_needed=4,40,100 --set rules.max_turns=300 --games 240"
        for more in ("", "--level 0.1"):
            self.assertEqual(self.results(f"{words} {more}")["crossings"], [])
        self.assertEqual(len(self.results(f"{words} --metric unfinished_rate --level 0.5")["crossings"]), 1)

    def test_they_put_no_board_below_a_fair_share(self):
        results = self.results(f"sweep {ENDLESS} --boards 3 --games 240")
        self.assertEqual((results["below"], results["unclear"]), (0, 3))

    def test_they_meet_no_target(self):
        words = f"tune {ENDLESS} --vary rules.pegs_needed=90..91 --metric seats.0.win_share --target 0 --games 240"
        self.assertEqual(self.results(words)["status"], "undecided")

    def test_they_pass_no_check_but_one_about_them(self):
        options = {"edition": "trouble", "set": "rules.max_turns=4"}
        fair = {"simulate": options, "metric": "seats.*.win_share", "within": [0, 0.3]}
        self.assertIn("turn limit", self.prose(self.checks(fair), status=3))
        self.lifesim(self.checks({**fair, "within": [0.2, 0.3]}), status=1)
        self.lifesim(self.checks({**fair, "metric": "unfinished_rate", "within": [0.9, 1]}))

    def test_an_audit_counts_them_in_each_test(self):
        results = self.results(f"audit {ENDLESS} --games 24")
        self.assertEqual({row["unfinished_rate"]["value"] for row in results["seats"] + results["skill"]}, {1})
        self.assertIn("turn limit", next(f["text"] for f in results["findings"] if f["topic"] == "skill"))


class FewGames(VerdictTest):
    def test_tune_has_three_answers(self):
        """Two players who play alike each win half."""
        words = "tune --lineup career,career --vary rules.tile_value=100..101 --metric players.0.win_share"
        for games, status in (("10", "undecided"), ("10 --target 0.9", "missed"), ("15k", "met")):
            results = self.results(f"{words} --games {games}")
            self.assertEqual((results["status"], results["reached"]), (status, status == "met"))

    def test_a_mean_of_two_games_passes_no_check(self):
        self.lifesim(self.checks({"simulate": {"games": 2}, "metric": "turns", "within": [-9999, 9999]}), status=3)


class NoEffect(VerdictTest):
    def test_a_vary_that_another_overwrites_is_refused(self):
        for command in ("sweep", "tune"):
            self.refused(f"{command} --set decks.career.*.salary=150 {ONE_SALARY} {ALL_SALARIES}", "overwrites")
            self.refused(f"{command} --set rules.start_cash=0 --vary rules.start_cash*=1..2", "no effect")
        self.refused("sweep --vary rules.start_cash*=1,2 --vary rules.start_cash=1,2", "no effect")
        self.refused("sweep --vary players.1.raffle=yes,no --vary players.*.raffle=yes,no", "players.1", "no effect")

    def test_the_wider_path_may_come_first(self):
        axes = self.results(f"sweep {ALL_SALARIES}:100 {ONE_SALARY}:100 --games 48")["axes"]
        self.assertEqual([axis["no_effect"] for axis in axes], [False, False])

    def test_a_tuned_file_holds_the_values_that_are_reported(self):
        """The doctor's range rounds to 150 or 151, and 150 is where it starts."""
        for seed in range(4):
            results = self.results(
                f"tune --set decks.career.*.salary=150 {ALL_SALARIES} --vary decks.career.doctor.salary=150..151",
                *f"--metric players.0.score --target 9000 --games 24 --seed {seed}".split(),
            )
            doctor = next(card for card in results["file"]["decks"]["career"] if card["id"] == "doctor")
            self.assertEqual(doctor["salary"], results["values"][1]["to"])

    def test_a_replaced_setting_gets_a_warning(self):
        self.write("p.json", {"format": 1, "game": "spongebob", "parameters": {"p": {"value": 0}}})
        for words, named in (
            (f"sweep --set decks.career.doctor.salary=1 {ALL_SALARIES}", "doctor.salary=1'"),
            ("sweep --lineup career,college:raffle=no --vary players.*.raffle=yes,no", "raffle=no"),
            (f"tune --set decks.career.doctor.salary=1 {ONE_SALARY}", "doctor.salary=1'"),
            ("tune --strategy p.json:p=3 --vary p=0..9", "p=3"),
        ):
            self.assertIn(named, self.lifesim(f"{words} --games 2").stderr)
        for words in (
            f"--set decks.career.*.salary=1 {ONE_SALARY}",
            "--set rules.start_cash=9 --vary rules.start_cash*=1,2",
        ):
            self.assertEqual(self.lifesim(f"sweep {words} --games 2").stderr, "")

    def test_a_value_that_no_game_meets_is_named(self):
        words = "--lineup career:raffle=no,career:raffle=no --vary rules.ticket_price=10..20"
        for command, key in (("sweep", "axes"), ("tune", "values")):
            results = self.results(f"{command} {words} --vary rules.start_cash=0..9 --games 24")
            self.assertEqual([entry["no_effect"] for entry in results[key]], [True, False])
            self.assertIn("rules.ticket_price", results["verdict"].split(". ")[-1])


class Labels(VerdictTest):
    def test_a_tournament_gives_its_share_for_each_seat(self):
        """With two of the four seats, winning every game is half a win for each."""
        self.write("rich.json", {"format": 1, "extends": "classic", "set": {"rules.college_cash": 90_000_000}})
        results = self.results("tournament --edition rich.json --strategies college,career --players 4 --games 48")
        self.assertEqual(results["ranking"][0]["win_share"]["value"], 0.5)
        self.assertIn("for each seat", results["verdict"])

    def test_compare_tells_two_editions_of_one_name_apart(self):
        edition = self.edition("classic") | {"name": "mine", "title": "Mine", "provenance": {}}
        self.write("a.json", edition)
        edition["rules"]["start_cash"] += 1000
        self.write("b.json", edition)
        text = self.prose("compare --edition a.json --edition-b b.json --games 9 --out out.json")
        setup = json.loads(self.read("out.json"))["setup"]
        self.assertIn(f"A plays mine (hash {setup['edition']['hash']})", text)
        self.assertIn(f"B plays mine (hash {setup['b']['edition']['hash']})", text)

    def test_junit_names_are_unique(self):
        check = {"simulate": {"games": 48}, "metric": "tie_rate", "within": [0, 1]}
        self.lifesim(self.checks(check, check, {**check, "name": "tie_rate #2"}, check), "--junit", "out.xml")
        names = [case.get("name") for case in ElementTree.fromstring(self.read("out.xml")).iter("testcase")]
        self.assertEqual(names, ["tie_rate", "tie_rate #3", "tie_rate #2", "tie_rate #4"])
